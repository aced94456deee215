package io.virtdrift.support;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The one mapping between records and JSON. Names are in snake case, enums in lower case, and NaN is null. A whole number
 * has no decimals. A {@code float} is written with the seven digits that a measurement deserves.
 */
public final class Json {
    public static final Gson GSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .serializeNulls()
            .disableHtmlEscaping()
            .registerTypeAdapterFactory(new Scalars())
            .create();

    private Json() {}

    /** One object with the fields of all these records. */
    public static JsonObject merged(Record... records) {
        JsonObject all = new JsonObject();
        for (Record one : records) {
            all.asMap().putAll(GSON.toJsonTree(one).getAsJsonObject().asMap());
        }
        return all;
    }

    private static final class Scalars implements TypeAdapterFactory {
        @Override
        @SuppressWarnings("unchecked") // Each adapter is returned only for its own type.
        public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> token) {
            Class<? super T> type = token.getRawType();
            if (type == double.class || type == Double.class) {
                return (TypeAdapter<T>) new NumberAdapter(Double::valueOf);
            }
            if (type == float.class || type == Float.class) {
                return (TypeAdapter<T>) new NumberAdapter(value -> (float) value);
            }
            return type.isEnum() ? new EnumAdapter<>(List.of((T[]) type.getEnumConstants())).nullSafe() : null;
        }
    }

    private static final class NumberAdapter extends TypeAdapter<Number> {
        private final DoubleFunction<Number> box;

        NumberAdapter(DoubleFunction<Number> box) {
            this.box = box;
        }

        @Override
        public void write(JsonWriter out, @Nullable Number value) throws IOException {
            if (value == null || !Double.isFinite(value.doubleValue())) {
                out.nullValue();
            } else if (value.doubleValue() == (double) value.longValue()) {
                out.value(value.longValue());
            } else {
                out.value(value);
            }
        }

        @Override
        public Number read(JsonReader in) throws IOException {
            if (in.peek() == JsonToken.NULL) {
                in.nextNull();
                return box.apply(Double.NaN);
            }
            return box.apply(in.nextDouble());
        }
    }

    private static final class EnumAdapter<T> extends TypeAdapter<T> {
        private final List<T> constants;

        EnumAdapter(List<T> constants) {
            this.constants = constants;
        }

        @Override
        public void write(JsonWriter out, T value) throws IOException {
            out.value(value.toString().toLowerCase(Locale.ROOT));
        }

        @Override
        public T read(JsonReader in) throws IOException {
            String name = in.nextString();
            return constants.stream()
                    .filter(constant -> constant.toString().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new JsonParseException("unknown value " + name));
        }
    }
}
