package io.virtdrift.client;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** The body of an answer from Prometheus's query API, read as a stream. What it keeps is counted, since a few bytes can describe a whole series. */
final class Answer {
    // Roughly what each takes on the heap.
    private static final int SERIES_BYTES = 120;
    private static final int LABEL_BYTES = 16;
    private static final int TEXT_BYTES = 80;
    private static final int POINT_BYTES = 16;

    private final Map<String, String> texts = new HashMap<>();
    private long leftBytes;
    private final List<Series> series = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private boolean partial;
    private String status = "";
    private String error = "";

    private Answer(long mostBytes) {
        leftBytes = mostBytes;
    }

    /** Text of another shape gives an answer that neither succeeded nor has an error. */
    static Answer read(Reader body, long mostBytes) throws IOException {
        Answer answer = new Answer(mostBytes);
        try {
            answer.readFields(new JsonReader(body));
            return answer;
        } catch (MalformedJsonException | EOFException | IllegalStateException | NumberFormatException otherShape) {
            return new Answer(0);
        }
    }

    boolean succeeded() {
        return status.equals("success");
    }

    String error() {
        return error;
    }

    List<String> warnings() {
        return warnings;
    }

    /** Whether VictoriaMetrics says that some of its nodes did not answer. */
    boolean isPartial() {
        return partial;
    }

    List<Series> series() {
        return series;
    }

    private void readFields(JsonReader json) throws IOException {
        json.beginObject();
        while (json.hasNext()) {
            String name = json.nextName();
            switch (json.peek() == JsonToken.NULL ? "" : name) {
                case "status" -> status = json.nextString();
                case "error" -> error = json.nextString();
                case "isPartial" -> partial = json.nextBoolean();
                case "warnings" -> readWarnings(json);
                case "data" -> readData(json);
                case "result" -> readResult(json);
                default -> json.skipValue();
            }
        }
        json.endObject();
    }

    private void readWarnings(JsonReader json) throws IOException {
        json.beginArray();
        while (json.hasNext()) {
            warnings.add(shared(json.nextString()));
            spend(LABEL_BYTES);
        }
        json.endArray();
    }

    /** A list of series has only their labels, in place of a result. */
    private void readData(JsonReader json) throws IOException {
        if (json.peek() != JsonToken.BEGIN_ARRAY) {
            readFields(json);
            return;
        }
        json.beginArray();
        while (json.hasNext()) {
            spend(SERIES_BYTES);
            series.add(new Series(readLabels(json), new double[0]));
        }
        json.endArray();
    }

    private Map<String, String> readLabels(JsonReader json) throws IOException {
        Map<String, String> labels = new HashMap<>();
        json.beginObject();
        while (json.hasNext()) {
            spend(LABEL_BYTES);
            labels.put(shared(json.nextName()), shared(json.nextString()));
        }
        json.endObject();
        return Map.copyOf(labels);
    }

    private void readResult(JsonReader json) throws IOException {
        json.beginArray();
        if (json.peek() == JsonToken.NUMBER) {
            series.add(new Series(Map.of(), new double[] {json.nextDouble(), readValue(json)}));
        }
        while (json.hasNext()) {
            series.add(readSeries(json));
        }
        json.endArray();
    }

    private Series readSeries(JsonReader json) throws IOException {
        spend(SERIES_BYTES);
        Map<String, String> labels = Map.of();
        DoubleStream.Builder points = DoubleStream.builder();
        json.beginObject();
        while (json.hasNext()) {
            switch (json.nextName()) {
                case "metric" -> labels = readLabels(json);
                case "value" -> readPoint(json, points);
                case "values" -> {
                    json.beginArray();
                    while (json.hasNext()) {
                        readPoint(json, points);
                    }
                    json.endArray();
                }
                default -> json.skipValue();
            }
        }
        json.endObject();
        return new Series(labels, points.build().toArray());
    }

    private String shared(String text) throws IOException {
        String known = texts.putIfAbsent(text, text);
        spend(known == null ? TEXT_BYTES + 2L * text.length() : 0);
        return known == null ? text : known;
    }

    private void spend(long bytes) throws IOException {
        leftBytes -= bytes;
        if (leftBytes < 0) {
            throw new HttpCaller.OversizedException();
        }
    }

    private void readPoint(JsonReader json, DoubleStream.Builder points) throws IOException {
        spend(POINT_BYTES);
        json.beginArray();
        points.add(json.nextDouble()).add(readValue(json));
        json.endArray();
    }

    private static double readValue(JsonReader json) throws IOException {
        String text = json.nextString();
        return Double.parseDouble(text.endsWith("Inf") ? text + "inity" : text);
    }
}
