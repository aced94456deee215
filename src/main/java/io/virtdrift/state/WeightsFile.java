package io.virtdrift.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.BpNetwork;
import io.virtdrift.advice.Situation;
import io.virtdrift.support.AtomicFile;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Json;
import io.virtdrift.support.SmallFile;
import io.virtdrift.support.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The allocation networks' weights as versioned JSON: those shipped in the jar, or a file that {@code train} wrote. */
public final class WeightsFile {
    /** Of a file for which {@link AllocationNetwork#forRequests} holds. */
    public static final String OUTDATED =
            "hints.weights-file was trained to dispatch requests, so its K is far too large for placing VMs";

    public static final String RETRAIN = "run `virtdrift train` again, or unset hints.weights-file";

    private static final int VERSION = 2;

    /** Its networks were trained to dispatch requests, and the informed one lacks the inputs that tell of VM starts. */
    private static final int FIRST_VERSION = 1;

    private static final int FIRST_VERSION_INPUTS = 5;

    private static final String SHIPPED = "allocation-weights.json";
    private static final String REMEDY = "; write a new one with `virtdrift train`, or unset hints.weights-file";

    private record Weights(
            int version, @Nullable Layers paper, @Nullable Layers informed) {}

    @SuppressWarnings("ArrayRecordComponent") // It only carries them to and from JSON.
    private record Layers(double @Nullable [][] hidden, double @Nullable [][] output) {
        static Layers of(BpNetwork network) {
            return new Layers(network.hiddenLayer(), network.outputLayer());
        }

        BpNetwork network() {
            Stream.of(present(hidden, "hidden"), present(output, "output"))
                    .flatMap(Arrays::stream)
                    .forEach(neuron -> present(neuron, "neuron"));
            return new BpNetwork(present(hidden, "hidden"), present(output, "output"));
        }
    }

    private WeightsFile() {}

    /** Reads a file, or the shipped weights for null. */
    public static AllocationNetwork load(@Nullable Path file) {
        String name = file == null ? SHIPPED : file.toString();
        try (InputStream shipped = WeightsFile.class.getResourceAsStream(SHIPPED)) {
            byte[] bytes = file == null ? shipped.readAllBytes() : SmallFile.head(file);
            if (bytes.length > SmallFile.MOST_BYTES) {
                throw new IllegalArgumentException("it is larger than 1 MiB");
            }
            Weights weights = present(Json.GSON.fromJson(new String(bytes, UTF_8), Weights.class), "version");
            if (weights.version() != VERSION && weights.version() != FIRST_VERSION) {
                throw new IllegalArgumentException("this release reads only versions 1 and 2");
            }
            BpNetwork paper = present(weights.paper(), "paper").network();
            BpNetwork informed = present(weights.informed(), "informed").network();
            boolean first = weights.version() == FIRST_VERSION;
            return new AllocationNetwork(
                    paper,
                    first && informed.inputs() == FIRST_VERSION_INPUTS
                            ? informed.widened(Situation.INFORMED_INPUTS)
                            : informed,
                    first);
        } catch (IOException failure) {
            throw new BadInputException(
                    "cannot read the weights file " + name + " (" + failure + ")" + REMEDY, failure);
        } catch (JsonParseException failure) {
            throw new BadInputException(
                    name + " is not a weights file: it is not JSON, or a layer is not a list of lists of numbers"
                            + REMEDY,
                    failure);
        } catch (IllegalArgumentException failure) {
            throw new BadInputException(name + " is not a weights file: " + failure.getMessage() + REMEDY, failure);
        }
    }

    /** Refuses, before minutes are spent on training, a path that cannot be written or that holds something else. */
    public static void requireReplaceable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new BadInputException(
                    "cannot write " + file + "; give an --output in a folder that exists and is writable");
        }
        try {
            if (Files.exists(file) && !(Files.isRegularFile(file) && (Files.size(file) == 0 || holdsWeights(file)))) {
                throw new BadInputException(
                        file + " exists and is not a weights file; remove it, or give another --output");
            }
        } catch (IOException failure) {
            throw cannotWrite(file, failure);
        }
    }

    /** Replaces the file in one step, so that a daemon that starts meanwhile reads the old weights or the new. */
    public static void save(AllocationNetwork network, Path file) {
        String json = Json.GSON
                .newBuilder()
                .setPrettyPrinting()
                .create()
                .toJson(new Weights(VERSION, Layers.of(network.paper()), Layers.of(network.informed())));
        try {
            AtomicFile.write(file, (json + "\n").getBytes(UTF_8), AtomicFile.Readers.ANYONE);
        } catch (IOException failure) {
            throw cannotWrite(file, failure);
        }
    }

    private static boolean holdsWeights(Path file) {
        try {
            load(file);
            return true;
        } catch (BadInputException somethingElse) {
            return false;
        }
    }

    private static UnavailableException cannotWrite(Path file, IOException failure) {
        return new UnavailableException(
                "cannot write " + file + " (" + failure.getMessage() + "); check the disk, or give another --output",
                failure);
    }

    private static <T> T present(@Nullable T value, String name) {
        if (value == null) {
            throw new IllegalArgumentException("\"" + name + "\" is missing");
        }
        return value;
    }
}
