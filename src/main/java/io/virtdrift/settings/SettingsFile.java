package io.virtdrift.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.SmallFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Reads a HOCON settings file, and refuses keys that are not ours. */
final class SettingsFile {

    private SettingsFile() {}

    /** A key may be written in quotes, dots and all. */
    static Config read(Path file) {
        Config written = parse(file);
        Config known = written.withOnlyPath(RulesSetting.PATH);
        for (Map.Entry<String, ConfigValue> entry :
                written.withoutPath(RulesSetting.PATH).entrySet()) {
            String origin = Value.describe(entry.getValue().origin());
            Key key = Key.at(entry.getKey().replace("\"", ""))
                    .orElseThrow(() -> new BadInputException(origin + ": unknown setting " + entry.getKey() + "; "
                            + Spelling.remedyFor(entry.getKey())));
            if (entry.getValue().valueType() == ConfigValueType.LIST) {
                throw new BadInputException(origin + ": " + key.path() + " is a list; give it one value");
            }
            known = known.withValue(key.path(), entry.getValue());
        }
        return known;
    }

    private static Config parse(Path file) {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            String cause = Files.exists(file) ? "is not a file that this user can read" : "does not exist";
            throw new BadInputException("the settings file " + file + " " + cause
                    + "; correct the path, or leave it out to use the defaults");
        }
        if (file.toFile().length() > SmallFile.MOST_BYTES) {
            throw new BadInputException(
                    file + " is over 1 MiB, the limit for a settings file; check that it is the right one");
        }
        try {
            ConfigParseOptions options =
                    ConfigParseOptions.defaults().setSyntax(ConfigSyntax.CONF).setAllowMissing(false);
            return ConfigFactory.parseFile(file.toFile(), options).resolve();
        } catch (ConfigException invalid) {
            ConfigOrigin origin = invalid.origin();
            String detail = String.valueOf(invalid.getMessage())
                    .replace(origin == null ? "" : origin.description() + ": ", "")
                    .replaceFirst("(?s) \\(.*", "");
            throw new BadInputException(
                    (origin == null || origin.filename() == null ? file.toString() : Value.describe(origin)) + ": "
                            + detail + "; write key = value in UTF-8, and put addresses and URLs in double quotes",
                    invalid);
        } catch (StackOverflowError tooDeep) {
            throw new BadInputException(file + " nests too deeply; settings have at most three levels");
        }
    }
}
