package io.hugepg.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Quantity;
import java.io.IOException;

/**
 * Readers for the fields that a schema cannot pin down. One resource that cannot be read would stop the watch on all of
 * its kind, so these take anything, and leave the refusal to whoever parses that one spec.
 */
public final class Lenient {
    private Lenient() {}

    /** Keeps text that Fabric8 would refuse, such as {@code ""} or {@code 1e3Gi}. */
    public static final class Amount extends JsonDeserializer<Quantity> {
        @Override
        public Quantity deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            String text = context.readTree(parser).asText();
            try {
                return new Quantity(text);
            } catch (IllegalArgumentException noQuantity) {
                return new Quantity(text, "");
            }
        }
    }

    /** Empties a list or an object, which may be nested deeper than any copy of it could go. */
    public static final class Scalar extends JsonDeserializer<JsonNode> {
        @Override
        public JsonNode deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (!parser.currentToken().isStructStart()) {
                return context.readTree(parser);
            }
            parser.skipChildren();
            return context.getNodeFactory().arrayNode();
        }

        @Override
        public JsonNode getNullValue(DeserializationContext context) {
            return context.getNodeFactory().nullNode();
        }
    }
}
