package io.hugepg.cli.command;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Columns, as kubectl prints them. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... headings) {
        rows.add(List.of(headings));
    }

    /** An absent or empty cell shows as a dash, so that awk counts the same columns in each row. */
    public Table row(@Nullable Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> Objects.toString(cell, ""))
                .map(text -> text.isEmpty() ? "-" : text)
                .toList());
        return this;
    }

    public void print(PrintWriter out) {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> Terminal.width(row.get(column)))
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> row : rows) {
            out.println(IntStream.range(0, widths.length)
                    .mapToObj(column ->
                            row.get(column) + " ".repeat(widths[column] - Terminal.width(row.get(column)) + 3))
                    .collect(Collectors.joining())
                    .stripTrailing());
        }
    }
}
