package io.virtdrift.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import io.virtdrift.rule.Selector;
import io.virtdrift.rule.Sensitivity;
import io.virtdrift.rule.VmRule;
import io.virtdrift.support.BadInputException;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the setting {@code vms}, which is a list of rules and so has no flag. */
final class RulesSetting {
    static final String PATH = "vms";
    private static final String EXAMPLE =
            "vms = [ { project = \"ci-*\", watch = false }, { name = \"db-*\", page = true } ]";

    /** Each new VM is set against every rule. */
    private static final int MOST_RULES = 10_000;

    private RulesSetting() {}

    static List<VmRule> read(Config settings) {
        if (!settings.hasPath(PATH)) {
            return List.of();
        }
        ConfigValue written = settings.getValue(PATH);
        if (!(written instanceof ConfigList list)) {
            throw notRules(written);
        }
        if (list.size() > MOST_RULES) {
            throw new BadInputException(Value.describe(written.origin()) + ": vms has over " + MOST_RULES
                    + " rules; join some with wildcards");
        }
        return IntStream.range(0, list.size())
                .mapToObj(place -> rule(place + 1, list.get(place)))
                .toList();
    }

    private static BadInputException notRules(ConfigValue written) {
        return new BadInputException(
                Value.describe(written.origin()) + ": vms is no list of rules; write it as in " + EXAMPLE);
    }

    private static VmRule rule(int number, ConfigValue written) {
        if (!(written instanceof ConfigObject fields)) {
            throw notRules(written);
        }
        SortedMap<Selector, String> patterns = new TreeMap<>();
        boolean watch = VmRule.DEFAULT.watch();
        Sensitivity sensitivity = VmRule.DEFAULT.sensitivity();
        boolean page = VmRule.DEFAULT.page();
        boolean movable = VmRule.DEFAULT.movable();
        String apart = VmRule.DEFAULT.apart();
        for (String key : fields.keySet()) {
            Value value = value(number, key, fields);
            switch (key) {
                case "watch" -> watch = value.bool();
                case "page" -> page = value.bool();
                case "movable" -> movable = value.bool();
                case "apart" -> apart = value.text();
                case "sensitivity" ->
                    sensitivity = Stream.of(Sensitivity.values())
                            .filter(one -> one.label().equalsIgnoreCase(value.text()))
                            .findFirst()
                            .orElseThrow(() -> value.bad("write low, normal or high"));
                default -> patterns.put(selector(key, value), value.text());
            }
        }
        return new VmRule(number, patterns, watch, sensitivity, page, movable, apart);
    }

    /** A key that is misspelt must not be skipped, since the rule would then match every VM. */
    private static Selector selector(String key, Value value) {
        return Stream.of(Selector.values())
                .filter(one -> one.key().equals(key))
                .findFirst()
                .orElseThrow(() -> value.bad("that key is unknown, so match by "
                        + Stream.of(Selector.values()).map(Selector::key).collect(Collectors.joining(", "))
                        + ", and set watch, sensitivity, page, movable or apart"));
    }

    private static Value value(int number, String key, ConfigObject fields) {
        ConfigValue written = Objects.requireNonNull(fields.get(key));
        String name = key + " in rule " + number + " of vms";
        String origin = Value.describe(written.origin());
        String text = switch (written.valueType()) {
            case STRING, NUMBER, BOOLEAN -> written.atKey("it").getString("it");
            case LIST, OBJECT, NULL -> "";
        };
        if (text.isEmpty()) {
            throw new BadInputException(
                    origin + ": " + name + " has no single value; give it one, and write a rule for each other");
        }
        return new Value(name, text, origin);
    }
}
