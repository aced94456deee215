package io.virtdrift.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.VmDefinition;
import io.virtdrift.testing.Reports;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VmRuleTest {
    private static VmDefinition vm(String name, VmDefinition.Nova nova) {
        return Reports.vm(name).with(vm -> vm.nova = nova).build().reading().definition();
    }

    private static VmRule rule(int number, Map<Selector, String> patterns) {
        return new VmRule(number, new TreeMap<>(patterns), true, Sensitivity.NORMAL, false, true, "");
    }

    @ParameterizedTest
    @CsvSource({
        "db-*, db-1, true",
        "db-*, db-, true",
        "db-*, my-db-1, false",
        "db-?, db-12, false",
        "*a*b?, xaxbxbx, true",
        "*-1, a-1-1, true",
        "db.1, db-1, false",
        "[a](b), [a](b), true",
        "a\\E.*, ab, false",
        "DB-*, db-1, false"
    })
    void onlyStarAndQuestionMarkAreWild(String pattern, String name, boolean matches) {
        assertThat(Selector.NAME.matches(pattern, vm(name, VmDefinition.Nova.NONE)))
                .isEqualTo(matches);
    }

    @Test
    void theFirstRuleWhoseKeysAllMatchApplies() {
        VmDefinition nova = vm("instance-1", new VmDefinition.Nova("db-1\nx", "m1.large", "", "", "shop", "p-1"));
        List<VmRule> rules = List.of(
                rule(1, Map.of(Selector.NAME, "db-*")),
                rule(2, Map.of(Selector.PROJECT, "*", Selector.FLAVOR, "m1.small")),
                rule(
                        3,
                        Map.of(
                                Selector.PROJECT,
                                "p-1",
                                Selector.NOVA_NAME,
                                "db-*",
                                Selector.UUID,
                                nova.uuid().toString().toUpperCase(Locale.ROOT))),
                rule(4, Map.of(Selector.PROJECT, "*")));
        assertThat(VmRule.of(nova, rules).number())
                .as("a tenant's name is not libvirt's")
                .isEqualTo(3);
        assertThat(VmRule.of(vm("plain", VmDefinition.Nova.NONE), rules)).isEqualTo(VmRule.DEFAULT);
    }

    @Test
    void aNameThatWouldMakeAPlainRegexBacktrackForYearsIsRefused() {
        assertThat(Selector.NAME.matches("*a".repeat(20) + "*b", vm("a".repeat(255), VmDefinition.Nova.NONE)))
                .isFalse();
    }
}
