package io.virtdrift.collect.prometheus;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/** The body of an answer from Prometheus's query API, read as a stream. */
final class Answer {
    private final List<Series> series = new ArrayList<>();
    private String status = "";
    private String error = "";

    private Answer() {}

    /** Throws {@link IllegalStateException} or {@link NumberFormatException} for JSON of another shape. */
    static Answer read(JsonReader json) throws IOException {
        Answer answer = new Answer();
        answer.readFields(json);
        return answer;
    }

    boolean succeeded() {
        return status.equals("success");
    }

    String error() {
        return error;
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
                case "data" -> readFields(json);
                case "result" -> readResult(json);
                default -> json.skipValue();
            }
        }
        json.endObject();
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

    private static Series readSeries(JsonReader json) throws IOException {
        Map<String, String> labels = new TreeMap<>();
        DoubleStream.Builder points = DoubleStream.builder();
        json.beginObject();
        while (json.hasNext()) {
            switch (json.nextName()) {
                case "metric" -> {
                    json.beginObject();
                    while (json.hasNext()) {
                        labels.put(json.nextName(), json.nextString());
                    }
                    json.endObject();
                }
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
        return new Series(Collections.unmodifiableMap(labels), points.build().toArray());
    }

    private static void readPoint(JsonReader json, DoubleStream.Builder points) throws IOException {
        json.beginArray();
        points.add(json.nextDouble()).add(readValue(json));
        json.endArray();
    }

    private static double readValue(JsonReader json) throws IOException {
        String text = json.nextString();
        return Double.parseDouble(text.endsWith("Inf") ? text + "inity" : text);
    }
}
