package io.virtdrift.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.virtdrift.detect.Detector;
import io.virtdrift.detect.DetectorState;
import io.virtdrift.detect.Harm;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.sample.Feature;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Clocks;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Engines;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelStoreTest {
    private static final UUID VM = UUID.fromString("7b1c2f0e-5d3a-4c86-9f41-0a2b3c4d5e6f");
    private static final UUID OTHER = new UUID(0, 0);
    private static final Duration MONTH = Duration.ofDays(30);
    private static final DetectorState STATE = new Detector(Feature.METRICS, Duration.ZERO).state();
    private static final DetectorState LATER_STATE = new Detector(List.of("a"), Duration.ZERO).state();

    @TempDir
    Path dir;

    private StateFolder folder;
    private ModelStore store;

    @BeforeEach
    void open() throws IOException {
        folder = new StateFolder(dir);
        folder.claim();
        store = new ModelStore(folder);
    }

    @AfterEach
    void close() {
        folder.close();
    }

    @Test
    void theLastSaveOutlivesTheStore() throws IOException {
        assertThat(store.load(VM)).isEmpty();
        store.save(VM, STATE);
        store.save(VM, LATER_STATE);
        reopen();

        assertThat(store.load(VM)).contains(LATER_STATE);
        assertThat(store.damaged()).isZero();
    }

    /** The fixture is a server that ran for three days, and whose disk has been slow for the last five minutes. */
    @Test
    void aFileOfTheFirstVersionStillLoads() throws IOException {
        try (InputStream fixture = getClass().getResourceAsStream("version-1.model")) {
            Files.copy(fixture, file(VM, ".model"));
        }
        DetectorState state = store.load(VM).orElseThrow();
        List<DetectorState> saves = new ArrayList<>();
        Detector detector = Detector.restore(state, Feature.METRICS, Duration.ofMinutes(15));

        Engine engine = Engines.with(
                new Memory() {
                    @Override
                    public Recall recall(UUID machine) {
                        return new Recall(false, state);
                    }

                    @Override
                    public void keep(UUID machine, Supplier<DetectorState> again) {
                        saves.add(again.get());
                    }
                },
                Machine.Listener.NONE);
        engine.step(
                Readings.ofVms(new Moment(0, (long) (Detector.lastEpochSecondsOf(detector.state()) * 1e3)), List.of()),
                Engines.AGENT);
        engine.saveAll();
        assertThat(saves)
                .isNotEmpty()
                .allSatisfy(saved -> assertThat(saved.number("samples", 0)).isEqualTo(state.number("samples", -1)));
        assertThat(detector.ready()).isTrue();
        double[] last = Feature.METRICS.stream()
                .mapToDouble(metric -> detector.assessment().causes().stream()
                        .filter(cause -> cause.metric().equals(metric))
                        .findFirst()
                        .orElseThrow()
                        .observed())
                .toArray();
        detector.observe(Detector.lastEpochSecondsOf(detector.state()) + 60, 60, last);
        detector.observe(Detector.lastEpochSecondsOf(detector.state()) + 60, 60, last);
        assertThat(detector.harm()).isEqualTo(Harm.SLOWED);
        assertThat(detector.assessment().explanation()).matches("disk latency 31 ms, usually 1\\.[4-7] ms");
    }

    @Test
    void aDamagedFileIsSetAsideAndCostsOnlyItsOwnModel() throws IOException {
        store.save(OTHER, STATE);
        Files.writeString(file(VM, ".model"), "torn");

        assertThat(store.load(VM)).isEmpty();
        assertThat(store.damaged()).isOne();
        assertThat(file(VM, ".damaged")).hasContent("torn");
        assertThat(store.load(OTHER)).contains(STATE);
        store.save(VM, STATE);
        assertThat(store.load(VM)).contains(STATE);
    }

    @Test
    void aHugeFileAndAnotherVmsFileAreDamage() throws IOException {
        store.save(OTHER, STATE);
        Files.move(file(OTHER, ".model"), file(VM, ".model"));
        try (RandomAccessFile sparse =
                new RandomAccessFile(file(OTHER, ".model").toFile(), "rw")) {
            sparse.setLength(1L << 32);
        }

        assertThat(store.load(VM)).isEmpty();
        assertThat(store.load(OTHER)).isEmpty();
        assertThat(store.damaged()).isEqualTo(2);
    }

    @Test
    void aNewerVersionsFileIsNeverTouched() throws IOException {
        Files.write(file(VM, ".model"), ModelFormatTest.newerFile());

        assertThat(store.load(VM)).isEmpty();
        store.save(VM, STATE);
        store.expire(Set.of(), MONTH, daysOn(1000));
        assertThat(file(VM, ".model")).hasBinaryContent(ModelFormatTest.newerFile());
        assertThat(store.damaged()).isZero();
    }

    @Test
    void aFifoIsSetAsideUnopenedAndAReadErrorIsNoDamage() throws IOException {
        Child.run("mkfifo", file(VM, ".model"));
        assertThat(store.load(VM)).isEmpty();
        assertThat(store.damaged()).isOne();

        Files.createSymbolicLink(file(OTHER, ".model"), file(OTHER, ".model"));
        assertThatThrownBy(() -> store.load(OTHER)).isInstanceOf(IOException.class);
        assertThat(file(OTHER, ".model")).isSymbolicLink();
        assertThat(store.damaged()).isOne();
    }

    @Test
    void whatAKilledDaemonLeftHalfWrittenIsRemoved() throws IOException {
        store.save(VM, STATE);
        Files.writeString(file(VM, ".partial"), "half");
        reopen();

        assertThat(file(VM, ".partial")).doesNotExist();
        assertThat(store.load(VM)).contains(STATE);
    }

    @Test
    void retentionCountsFromWhenAVmWasLastPresent() throws IOException {
        store.save(VM, STATE);
        store.save(OTHER, STATE);
        Path notOurs = Files.writeString(dir.resolve("notes.model"), "mine");

        store.expire(Set.of(VM), MONTH, daysOn(40));
        assertThat(store.load(OTHER)).isEmpty();
        store.expire(Set.of(), MONTH, daysOn(60));
        assertThat(store.load(VM)).isPresent();
        store.expire(Set.of(), MONTH, daysOn(71));
        assertThat(store.load(VM)).isEmpty();
        assertThat(notOurs).exists();
    }

    @Test
    void twoStoresCannotShareAFolder() {
        assertThatThrownBy(() -> StateKeeper.open(dir.resolve("."), MONTH, Clocks::now))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("another virtdrift is using");
    }

    @Test
    void aFileInTheFoldersPlaceIsRefusedWithTheRemedy() throws IOException {
        Path file = Files.createFile(dir.resolve("file"));

        assertThatThrownBy(() -> StateKeeper.open(file, MONTH, Clocks::now))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("it is not a folder", "state.dir");
    }

    private void reopen() throws IOException {
        close();
        open();
    }

    private Path file(UUID id, String suffix) {
        return dir.resolve(id + suffix);
    }

    private static Instant daysOn(int days) {
        return Instant.now().plus(Duration.ofDays(days));
    }
}
