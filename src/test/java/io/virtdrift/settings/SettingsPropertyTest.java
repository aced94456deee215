package io.virtdrift.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import io.virtdrift.support.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.*;

final class SettingsPropertyTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.oneOf(
                        Arbitraries.strings().ofMaxLength(12),
                        Arbitraries.strings()
                                .withChars("0123456789smhd.-+e /\"{}$[]=\n")
                                .ofMaxLength(24))
                // A value that looks like an address would be looked up by name.
                .filter(text -> !text.contains(":"));
    }

    @Property(seed = "1", tries = 3000)
    void anyValueIsTakenOrRefusedByName(@ForAll Key key, @ForAll("texts") String text) {
        try {
            assertThat(Settings.of(ConfigFactory.parseMap(Map.of(key.path(), text), "here"), Map.of())
                            .sampleInterval())
                    .isPositive();
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageStartingWith("here: " + key.path());
        }
    }

    @Property(seed = "2", tries = 400)
    void anyFileIsReadOrRefusedByName(@ForAll Key key, @ForAll("texts") String text) throws IOException {
        Path file = Files.write(Files.createTempFile("settings", ".conf"), (key.path() + " = " + text).getBytes(UTF_8));
        try {
            assertThat(SettingsFile.read(file).entrySet())
                    .map(Map.Entry::getKey)
                    .isSubsetOf(key.path());
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageContaining(file.toString());
        } finally {
            Files.delete(file);
        }
    }
}
