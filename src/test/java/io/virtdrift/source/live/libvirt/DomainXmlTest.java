package io.virtdrift.source.live.libvirt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Backend;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmDefinition.Disk;
import io.virtdrift.reading.VmDefinition.Nic;
import io.virtdrift.reading.VmDefinition.Nova;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        return DomainXml.parse(ID, xml, Domains.BACKENDS).orElseThrow().definition();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "<devices><hostdev type='pci'/></devices>|a passed-through device",
                "<devices><interface type='hostdev'/></devices>|a passed-through device",
                "<devices><filesystem type='mount'/></devices>|a folder of the host",
                "<devices><tpm><backend type='passthrough'/></tpm></devices>|the host's TPM",
                "<launchSecurity type='sev'/>|encrypted memory",
                "<cpu><feature policy='require' name='invtsc'/></cpu>|the host's clock rate (invtsc)",
                "<cpu><feature policy='require' name='invtsc'/></cpu><clock><timer name='tsc' frequency='1'/></clock>|``",
                "<devices><tpm><backend type='emulator'/></tpm><interface type='bridge'/></devices>|``"
            })
    void whatKeepsAVmFromMigratingIsNamed(String elements, String tie) {
        assertThat(parse("<domain><name>web</name>" + elements + "</domain>").tie())
                .isEqualTo(tie);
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
                                "volume-1",
                                new Backend("ceph", "volumes", false)),
                        new Disk(
                                "sda",
                                "block",
                                "scsi",
                                "qemu",
                                "raw",
                                "",
                                "",
                                "/dev/mapper/mpatha",
                                "",
                                "",
                                Backend.UNKNOWN),
                        new Disk("sdb", "block", "scsi", "", "", "", "", "", "", "", Backend.UNKNOWN));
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
        assertThat(pins(nova())).containsExactlyInAnyOrder(0, 1, 3, 8, 10, 11);
        assertThat(pins(nova().replace("current='2'", "current='1'"))).containsExactlyInAnyOrder(8, 10, 11);
        assertThat(pins(nova().replace(" cpuset='0-3,^2'", "")))
                .as("one vCPU may run anywhere")
                .isEmpty();
        assertThat(List.of("50000", "-1", "17592186044415"))
                .map(quota -> DomainXml.parse(ID, nova().replace("50000", quota), Domains.BACKENDS)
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
                                + "'>]><domain><name>&x;</name></domain>",
                        Domains.BACKENDS))
                .isEmpty();
    }

    @Test
    void sizesHaveLimits() {
        assertThat(DomainXml.parse(ID, nova() + " ".repeat(DomainXml.MOST_CHARACTERS), Domains.BACKENDS))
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
                                .toString(),
                        Domains.BACKENDS)
                        .stream())
                .allSatisfy(xml -> assertThat(xml.definition().disks())
                        .extracting(Disk::target)
                        .doesNotHaveDuplicates()
                        .doesNotContain(""));
    }

    private static Set<Integer> pins(String xml) {
        return DomainXml.parse(ID, xml, Domains.BACKENDS).orElseThrow().pins().allowedCpus();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    true  | <disk device='cdrom'><source index='3'/><target dev='sda'/></disk>
    true  | <disk><source pool='images' volume='b'/><target dev='vdb'/></disk>
    false | <disk><source pool='unheard-of' volume='b'/><target dev='vdb'/></disk>
    false | <disk><source file='/nfs/b'/><target dev='vdb'/></disk>
    false | <disk><source protocol='nbd'><host name='a'/></source><target dev='vdb'/></disk>
    false | <disk device='cdrom'><source file='/nfs/b.iso'/><target dev='sda'/></disk>
    false | <disk><source file='/local/b'/><backingStore><source protocol='rbd' name='a/b'/></backingStore><target dev='vdb'/></disk>
    false | <disk><source file='/local/b'/><mirror><source file='/nfs/b'/></mirror><target dev='vdb'/></disk>
    false | <hostdev type='scsi'/>
    """)
    void aVmIsLocalOnlyIfEveryBlockNodeIs(boolean local, String device) {
        assertThat(Domains.of(Domains.localDisk("vda") + device, "").xml().allLocal())
                .isEqualTo(local);
    }

    @Test
    void firmwareOnSharedStorageAndRawArgumentsAreNotLocal() {
        assertThat(List.of(
                        "<os><nvram>/local/vars</nvram></os>",
                        "<os><nvram>/nfs/vars</nvram></os>",
                        "<q:commandline xmlns:q='q'/>"))
                .map(more -> Domains.of(Domains.localDisk("vda"), more).xml().allLocal())
                .containsExactly(true, false, false);
    }

    @Test
    void aBackendHoldsNoCredentials() {
        String disk =
                "<disk><source protocol='https' name='a.iso' query='token=secret'><host name='me:secret@files' port='443'/><cookies><cookie name='c'>secret</cookie></cookies></source><target dev='vda'/></disk>";
        assertThat(Domains.of(disk, "").definition().disks().get(0).backend())
                .isEqualTo(new Backend("https", "files:443", false));
    }

    @Test
    void limitsAreReadWithTheirGroups() {
        String disk =
                "<disk><target dev='%s'/><iotune><total_iops_sec>5</total_iops_sec><read_bytes_sec>0</read_bytes_sec><group_name>g</group_name></iotune></disk>";
        String port = "<interface><target dev='tap'/><bandwidth><outbound average='128'/></bandwidth></interface>";
        assertThat(Domains.of(disk.formatted("vda") + disk.formatted("vdb") + port, "")
                        .definition()
                        .limits())
                .containsExactly(
                        new Limit("vda", List.of("vda", "vdb"), Limit.Kind.TOTAL_REQUESTS, 5, 0),
                        new Limit("vdb", List.of("vda", "vdb"), Limit.Kind.TOTAL_REQUESTS, 5, 0),
                        new Limit("tap", List.of("tap"), Limit.Kind.TRANSMIT_BYTES, 128_000, 0));
    }

    @Test
    void hugePagesAreCountedByCell() {
        String cells = "<cpu><numa><cell memory='1048576'/><cell memory='4096'/><cell memory='8192'/></numa></cpu>";
        String pages =
                "<memoryBacking><hugepages><page size='1048576' nodeset='0'/><page size='2048' nodeset='1'/></hugepages></memoryBacking>";
        assertThat(Domains.of("", cells + pages).definition().hugeBytesByPageSize())
                .isEqualTo(Map.of(1L << 30, 1L << 30, 2L << 20, 4L << 20));
        assertThat(Domains.of("", "<memory>4096</memory><memoryBacking><hugepages/></memoryBacking>")
                        .definition()
                        .hugeBytesByPageSize())
                .isEqualTo(Map.of(0L, 4L << 20));
    }
}
