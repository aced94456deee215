package io.virtdrift.serve.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Writes the API's JSON as a stream. What is unknown is null, and times are seconds since 1970. */
public final class Json {
    private final JsonWriter out;

    /** Writes the fields of one object. */
    public interface Fields {
        void writeTo(Json json) throws IOException;
    }

    interface FieldsOf<T> {
        void writeTo(Json json, T item) throws IOException;
    }

    private Json(JsonWriter out) {
        this.out = out;
    }

    public static void write(OutputStream stream, Fields fields) throws IOException {
        BufferedWriter text = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
        JsonWriter out = new JsonWriter(text);
        out.beginObject();
        fields.writeTo(new Json(out));
        out.endObject();
        text.write('\n');
        text.flush();
    }

    void text(String name, String value) throws IOException {
        out.name(name).value(value);
    }

    void flag(String name, boolean value) throws IOException {
        out.name(name).value(value);
    }

    void count(String name, long value) throws IOException {
        out.name(name).value(value);
    }

    void number(String name, double value) throws IOException {
        out.name(name);
        write(value);
    }

    void texts(String name, List<String> values) throws IOException {
        out.name(name).beginArray();
        for (String value : values) {
            out.value(value);
        }
        out.endArray();
    }

    void numbers(String name, int count, IntToDoubleFunction value) throws IOException {
        out.name(name).beginArray();
        for (int index = 0; index < count; index++) {
            write(value.applyAsDouble(index));
        }
        out.endArray();
    }

    void object(String name, Fields fields) throws IOException {
        out.name(name).beginObject();
        fields.writeTo(this);
        out.endObject();
    }

    <T> void objects(String name, List<T> items, FieldsOf<T> fields) throws IOException {
        out.name(name).beginArray();
        for (T item : items) {
            out.beginObject();
            fields.writeTo(this, item);
            out.endObject();
        }
        out.endArray();
    }

    /** Whole numbers are exact. Others are measurements, for which a float's seven digits are plenty. */
    private void write(double value) throws IOException {
        if (!Float.isFinite((float) value)) {
            out.nullValue();
        } else if (value == (double) (long) value) {
            out.value((long) value);
        } else {
            out.value((float) value);
        }
    }
}
