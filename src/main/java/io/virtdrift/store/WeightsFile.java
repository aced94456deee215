package io.virtdrift.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.virtdrift.allocation.AllocationNetwork;
import io.virtdrift.allocation.BpNetwork;
import io.virtdrift.model.BadInputException;
import io.virtdrift.model.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The allocation networks' weights as versioned JSON: those shipped in the jar, or a file that {@code train} wrote. */
public final class WeightsFile {
    private static final int VERSION = 1;
    private static final int MOST_BYTES = 1 << 20;
    private static final String SHIPPED = "allocation-weights.json";
    private static final String REMEDY = "; write a new one with `virtdrift train`, or unset hints.weights-file";

    private WeightsFile() {}

    /** Reads a file, or the shipped weights for null. */
    public static AllocationNetwork load(@Nullable Path file) {
        String name = file == null ? SHIPPED : file.toString();
        try (InputStream in =
                file == null ? WeightsFile.class.getResourceAsStream(SHIPPED) : Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new IllegalArgumentException("it is larger than 1 MiB");
            }
            return parse(JsonParser.parseString(new String(bytes, UTF_8)));
        } catch (IOException failure) {
            throw new BadInputException(
                    "cannot read the weights file " + name + " (" + failure + ")" + REMEDY, failure);
        } catch (JsonParseException failure) {
            throw new BadInputException(name + " is not a weights file: it is not JSON" + REMEDY, failure);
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
        Gson gson = new GsonBuilder().setPrettyPrinting().create();
        JsonObject root = new JsonObject();
        root.addProperty("version", VERSION);
        root.add("paper", toJson(gson, network.paper()));
        root.add("informed", toJson(gson, network.informed()));
        Path draft = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID() + ".tmp");
        try {
            try {
                Files.writeString(
                        draft, gson.toJson(root) + "\n", StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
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

    private static JsonObject toJson(Gson gson, BpNetwork network) {
        JsonObject layers = new JsonObject();
        layers.add("hidden", gson.toJsonTree(network.hiddenLayer()));
        layers.add("output", gson.toJsonTree(network.outputLayer()));
        return layers;
    }

    private static AllocationNetwork parse(JsonElement root) {
        if (number(member(root, "version")) != VERSION) {
            throw new IllegalArgumentException("this release reads only version " + VERSION);
        }
        return new AllocationNetwork(network(member(root, "paper")), network(member(root, "informed")));
    }

    private static BpNetwork network(JsonElement layers) {
        return new BpNetwork(layer(member(layers, "hidden")), layer(member(layers, "output")));
    }

    private static double[][] layer(JsonElement neurons) {
        return items(neurons)
                .map(neuron -> items(neuron).mapToDouble(WeightsFile::number).toArray())
                .toArray(double[][]::new);
    }

    private static JsonElement member(JsonElement parent, String name) {
        if (parent instanceof JsonObject object && object.has(name)) {
            return object.get(name);
        }
        throw new IllegalArgumentException("\"" + name + "\" is missing");
    }

    private static Stream<JsonElement> items(JsonElement list) {
        if (list instanceof JsonArray array) {
            return array.asList().stream();
        }
        throw new IllegalArgumentException("a layer is not a list of lists");
    }

    private static double number(JsonElement value) {
        if (value.isJsonPrimitive() && value.getAsJsonPrimitive().isNumber()) {
            return value.getAsDouble();
        }
        throw new IllegalArgumentException("it has something else where a number belongs");
    }
}
