package io.virtdrift.settings;

import com.typesafe.config.ConfigFactory;
import io.virtdrift.support.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A picocli mixin that gives a command {@code --config} and a flag for each setting. A flag wins over the file. */
public final class SettingsOptions {
    /** Where the packages put the settings file. */
    public static final Path INSTALLED_FILE = Path.of("/etc/virtdrift/virtdrift.conf");

    private final List<String> shownPrefixes;
    private List<String> otherPrefixes = List.of();
    private final Map<Key, OptionSpec> flags = new EnumMap<>(Key.class);

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The settings file (default: /etc/virtdrift/virtdrift.conf, if there is one).")
    private @Nullable Path file;

    /** The command uses the keys that start with one of these, and {@code --help} lists them. A flag for any other is refused. */
    public SettingsOptions(String... shownPrefixes) {
        this.shownPrefixes = List.of(shownPrefixes);
    }

    /** For keys that it uses too, but that are not worth a line of its help. */
    public SettingsOptions alsoUsing(String... prefixes) {
        otherPrefixes = List.of(prefixes);
        return this;
    }

    @Spec(Spec.Target.MIXEE)
    void addFlagsTo(CommandSpec command) {
        for (Key key : Key.values()) {
            String defaultNote = key.defaultValue().isEmpty() ? "" : " Default: " + key.defaultValue();
            OptionSpec.Builder flag = OptionSpec.builder("--" + key.path())
                    .type(String.class)
                    .paramLabel(key.valueLabel())
                    .description(key.description() + defaultNote)
                    .hidden(shownPrefixes.stream().noneMatch(key.path()::startsWith));
            flags.put(key, flag.build());
            command.addOption(flags.get(key));
        }
    }

    /** The file in force, if any. */
    public Optional<Path> file() {
        return Optional.ofNullable(file).or(() -> Optional.of(INSTALLED_FILE).filter(Files::exists));
    }

    public Settings load() {
        return load(file());
    }

    /** Reads this file in place of the one in force. */
    public Settings load(Optional<Path> settingsFile) {
        Map<String, String> given = new HashMap<>();
        flags.forEach((key, flag) ->
                Optional.ofNullable(flag.<String>getValue()).ifPresent(text -> given.put(key.path(), text)));
        for (String key : given.keySet()) {
            if (Stream.concat(shownPrefixes.stream(), otherPrefixes.stream()).noneMatch(key::startsWith)) {
                throw new BadInputException("--" + key + " has no effect on this command; remove it");
            }
        }
        return Settings.of(
                ConfigFactory.parseMap(given, "on the command line")
                        .withFallback(settingsFile.map(SettingsFile::read).orElseGet(ConfigFactory::empty)),
                System.getenv());
    }
}
