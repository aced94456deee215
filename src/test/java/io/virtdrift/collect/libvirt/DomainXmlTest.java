package io.virtdrift.collect.libvirt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.model.VmDefinition;
import io.virtdrift.model.VmDefinition.Disk;
import io.virtdrift.model.VmDefinition.Nic;
import io.virtdrift.model.VmDefinition.Nova;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class DomainXmlTest {
    private static final UUID ID = new UUID(1, 2);

    static String nova() {
        try (InputStream xml = DomainXmlTest.class.getResourceAsStream("nova.xml")) {
            return new String(xml.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static VmDefinition parse(String xml) {
        return DomainXml.parse(ID, xml).orElseThrow().definition();
    }

    @Test
    void novasIdentityIsReadInAnyVersionOfItsNamespace() {
        Nova expected = new Nova("shop \"front\" <é>", "m1.large", "deploy", "u-1", "shop", "p-1");
        assertThat(List.of("nova/1.0", "nova/1.1", "nova/1.7"))
                .allSatisfy(version -> assertThat(
                                parse(nova().replace("nova/1.1", version)).nova())
                        .isEqualTo(expected));
    }

    @Test
    void disksAreKeyedByTargetAndNeedNoPath() {
        assertThat(parse(nova()).disks())
                .containsExactly(
                        new Disk(
                                "vda",
                                "network",
                                "virtio",
                                "qemu",
                                "raw",
                                "writeback",
                                "unmap",
                                "volumes/volume-1",
                                "rbd",
                                "volume-1"),
                        new Disk("sda", "block", "scsi", "qemu", "raw", "", "", "/dev/mapper/mpatha", "", ""),
                        new Disk("sdb", "block", "scsi", "", "", "", "", "", "", ""));
    }

    @Test
    void namelessSrIovPortsAreLeftOut() {
        assertThat(parse(nova()).nics())
                .containsExactly(
                        new Nic("tap1", "bridge", "br-int", "fa:16:3e:00:00:01", "virtio", "1442"),
                        new Nic("macvtap0", "direct", "", "fa:16:3e:00:00:02", "", ""));
    }

    @Test
    void pinsAndQuotasAreRead() {
        assertThat(parse(nova()).hostCpus()).containsExactlyInAnyOrder(0, 1, 3, 8, 10, 11);
        assertThat(parse(nova().replace("current='2'", "current='1'")).hostCpus())
                .containsExactlyInAnyOrder(8, 10, 11);
        assertThat(parse(nova().replace(" cpuset='0-3,^2'", "")).hostCpus())
                .as("one vCPU may run anywhere")
                .isEmpty();
        assertThat(List.of("50000", "-1", "17592186044415"))
                .map(quota -> DomainXml.parse(ID, nova().replace("50000", quota))
                        .orElseThrow()
                        .hasQuota())
                .containsExactly(true, false, false);
    }

    @Test
    void externalEntitiesAreNeverRead(@TempDir Path dir) throws IOException {
        Path file = Files.writeString(dir.resolve("private"), "private");
        assertThat(DomainXml.parse(
                        ID,
                        "<!DOCTYPE domain [<!ENTITY x SYSTEM '" + file.toUri()
                                + "'>]><domain><name>&x;</name></domain>"))
                .isEmpty();
    }

    @Test
    void sizesHaveLimits() {
        assertThat(DomainXml.parse(ID, nova() + " ".repeat(DomainXml.MOST_CHARACTERS)))
                .isEmpty();
        assertThat(parse(nova().replace(">deploy<", ">" + "x".repeat(9999) + "<"))
                        .nova()
                        .userName())
                .hasSize(1024);
        assertThat(parse(nova().replace(">deploy<", ">" + "<a>".repeat(9999) + "</a>".repeat(9999) + "<"))
                        .nova())
                .isEqualTo(Nova.NONE);
    }

    @Property(seed = "3", tries = 300)
    void malformedMetadataCostsOnlyItsLabels(@ForAll @IntRange(max = 500) int offset, @ForAll String damage) {
        VmDefinition damaged = parse(new StringBuilder(nova())
                .insert(nova().indexOf("<other:instance") + offset, damage)
                .toString());
        assertThat(damaged).usingRecursiveComparison().ignoringFields("nova").isEqualTo(parse(nova()));
    }

    @Property(seed = "4", tries = 300)
    void damageAnywhereGivesADomainOrNone(
            @ForAll @IntRange(max = 1900) int offset, @ForAll @IntRange(max = 60) int length) {
        assertThat(DomainXml.parse(
                        ID,
                        new StringBuilder(nova())
                                .delete(offset, offset + length)
                                .toString())
                        .stream())
                .allSatisfy(xml -> assertThat(xml.definition().disks())
                        .extracting(Disk::target)
                        .doesNotHaveDuplicates()
                        .doesNotContain(""));
    }
}
