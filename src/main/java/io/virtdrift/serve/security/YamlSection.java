package io.virtdrift.serve.security;

import io.virtdrift.support.BadInputException;
import io.virtdrift.support.SmallFile;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** One mapping of a YAML file, whose complaints name the file, the line and the key. */
final class YamlSection {
    private final Path file;
    private final Map<String, NodeTuple> entries = new LinkedHashMap<>();

    private YamlSection(Path file, @Nullable Node node) {
        this.file = file;
        if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                    throw bad(entry.getKeyNode(), "a key must be a plain word");
                }
                if (entries.put(key.getValue(), entry) != null) {
                    throw bad(key, key.getValue() + " stands twice; remove one");
                }
            }
        } else if (node != null && !isNull(node)) {
            throw bad(node, "expected lines of the form `key: value`");
        }
    }

    static YamlSection read(Path file) {
        byte[] bytes = SmallFile.read(file);
        try {
            Compose compose = new Compose(
                    LoadSettings.builder().setSchema(new CoreSchema()).build());
            return new YamlSection(
                    file,
                    compose.composeInputStream(new ByteArrayInputStream(bytes)).orElse(null));
        } catch (MarkedYamlEngineException malformed) {
            // The library's own message quotes the line, which may hold a secret.
            throw new BadInputException(
                    place(file, malformed.getProblemMark()) + malformed.getProblem() + "; correct the YAML", malformed);
        } catch (YamlEngineException | StackOverflowError malformed) {
            throw new BadInputException(file + " is not YAML that can be read; save it as plain UTF-8 text", malformed);
        }
    }

    Set<String> keys() {
        return entries.keySet();
    }

    /** No key is ever passed over, since any might be meant to protect something. */
    YamlSection allowing(List<String> supported) {
        for (String key : keys()) {
            if (!supported.contains(key)) {
                throw bad(key, "is not supported; remove it, or write one of " + String.join(", ", supported));
            }
        }
        return this;
    }

    /** Empty if the key is absent. */
    YamlSection section(String key) {
        return new YamlSection(file, value(key).orElse(null));
    }

    /** An empty value counts as none. */
    Optional<String> text(String key) {
        return value(key).map(node -> scalar(key, node)).filter(text -> !text.isEmpty());
    }

    /** A relative path starts at the file's own folder. */
    Optional<Path> path(String key) {
        if (text(key).orElse("").contains("\0")) {
            throw bad(key, "is no path; correct it");
        }
        return text(key).map(file::resolveSibling);
    }

    Optional<List<String>> texts(String key) {
        return value(key).map(node -> {
            if (!(node instanceof SequenceNode sequence)) {
                throw bad(key, "must be a list, such as [one, two]");
            }
            return sequence.getValue().stream().map(item -> scalar(key, item)).toList();
        });
    }

    boolean flag(String key, boolean otherwise) {
        return text(key)
                .map(text -> switch (text.toLowerCase(Locale.ROOT)) {
                    case "true", "yes", "on" -> true;
                    case "false", "no", "off" -> false;
                    default -> throw bad(key, "must be true or false");
                })
                .orElse(otherwise);
    }

    /** {@code complaint} goes on from the key's name. */
    BadInputException bad(String key, String complaint) {
        NodeTuple entry = entries.get(key);
        return new BadInputException(place(
                        file,
                        entry == null ? Optional.empty() : entry.getKeyNode().getStartMark()) + key + " " + complaint);
    }

    private BadInputException bad(Node node, String complaint) {
        return new BadInputException(place(file, node.getStartMark()) + complaint);
    }

    private Optional<Node> value(String key) {
        return Optional.ofNullable(entries.get(key))
                .map(NodeTuple::getValueNode)
                .filter(node -> !isNull(node));
    }

    private String scalar(String key, Node node) {
        if (!(node instanceof ScalarNode scalar)) {
            throw bad(key, "must be text, and not a list or a section");
        }
        return scalar.getValue();
    }

    private static boolean isNull(Node node) {
        return node.getTag().equals(Tag.NULL);
    }

    private static String place(Path file, Optional<Mark> mark) {
        return file + mark.map(at -> ", line " + (at.getLine() + 1)).orElse("") + ": ";
    }
}
