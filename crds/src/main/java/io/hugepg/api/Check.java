package io.hugepg.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A test of one object that can be written as CEL for the API server, and run here for everyone else. It adds no parentheses, so do not mix operators. */
public record Check(String cel, Predicate<JsonNode> test) {
    static Check has(String field) {
        return new Check("has(self." + field + ")", self -> self.hasNonNull(field));
    }

    static Check differs(String field, String value) {
        return new Check(
                "self." + field + " != '" + value + "'",
                self -> !self.path(field).asText().equals(value));
    }

    static Check above(String field, int bound) {
        return new Check(
                "self." + field + " > " + bound, self -> self.path(field).asInt() > bound);
    }

    static Check keysAmong(String... keys) {
        return new Check(
                "self.all(k, k in ['" + String.join("', '", keys) + "'])",
                self -> self.propertyStream().allMatch(entry -> List.of(keys).contains(entry.getKey())));
    }

    static Check oneOf(String... fields) {
        return new Check(
                Stream.of(fields)
                        .map(field -> has(field).cel)
                        .collect(Collectors.joining(", ", "[", "].exists_one(given, given)")),
                self -> Stream.of(fields).filter(self::hasNonNull).count() == 1);
    }

    static Check nameUpTo(int length) {
        return new Check(
                "self.metadata.name.size() <= " + length, self -> name(self).length() <= length);
    }

    /** The pattern must mean the same in Java and in RE2. */
    static Check nameMatches(String pattern) {
        return new Check(
                "self.metadata.name.matches('" + pattern + "')",
                self -> name(self).matches(pattern));
    }

    Check and(Check other) {
        return new Check(cel + " && " + other.cel, test.and(other.test));
    }

    Check or(Check other) {
        return new Check(cel + " || " + other.cel, test.or(other.test));
    }

    Check xor(Check other) {
        return new Check(cel + " != " + other.cel, self -> test.test(self) != other.test.test(self));
    }

    Check negated() {
        return new Check("!(" + cel + ")", test.negate());
    }

    private static String name(JsonNode resource) {
        return resource.at("/metadata/name").asText("");
    }
}
