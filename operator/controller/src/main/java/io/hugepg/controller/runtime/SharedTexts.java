package io.hugepg.controller.runtime;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Has the client keep one copy of what many objects repeat: the scripts in ConfigMaps, and short values anywhere. */
@Singleton
final class SharedTexts implements KubernetesClientObjectMapperCustomizer {
    interface WithSharedData {
        @JsonDeserialize(contentUsing = Interned.class)
        void setData(Map<String, String> data);
    }

    @Override
    public void customize(ObjectMapper mapper) {
        mapper.addMixIn(ConfigMap.class, WithSharedData.class);
        mapper.registerModule(new SimpleModule("shared-texts").addDeserializer(String.class, new Recent()));
    }

    static final class Interned extends JsonDeserializer<String> {
        @Override
        public String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return parser.getText().intern();
        }
    }

    /** Interning would also fill a table with every UID and version. A race between threads costs only a copy. */
    private static final class Recent extends StringDeserializer {
        private static final long serialVersionUID = 1;
        private static final int LONGEST = 256;

        private final String[] recent = new String[1 << 14];

        @Override
        public @Nullable String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            String text = super.deserialize(parser, context);
            if (text == null || text.length() > LONGEST) {
                return text;
            }
            int slot = Math.floorMod(text.hashCode(), recent.length);
            String known = recent[slot];
            if (text.equals(known)) {
                return known;
            }
            recent[slot] = text;
            return text;
        }
    }
}
