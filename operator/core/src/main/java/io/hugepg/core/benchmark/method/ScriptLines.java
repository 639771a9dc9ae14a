package io.hugepg.core.benchmark.method;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the lines of a pgbench script's commands, which pgbench names only by their numbers. */
final class ScriptLines {

    private static final Pattern TOKEN = Pattern.compile(
            String.join(
                    "|",
                    "(?<blank>\\s++|--[^\\n]*+|/\\*.*?\\*/)",
                    "[Ee]'(?:[^'\\\\]++|''|\\\\.)*+'",
                    "'[^']*+'|\"[^\"]*+\"",
                    "(?<tag>\\$(?:[\\p{L}_]\\w*+)?\\$).*?\\k<tag>",
                    "\\\\[;:]",
                    "(?<meta>\\\\(?:\\\\\\n|[^\\n])*+)",
                    "[\\w$]++|."),
            Pattern.DOTALL);

    private ScriptLines() {}

    /** The line, from 1, on which each command starts. */
    static List<Integer> ofCommands(String script) {
        List<Integer> lines = new ArrayList<>();
        boolean inStatement = false;
        int depth = 0;
        int line = 1;
        for (Matcher token = TOKEN.matcher(script); token.find(); ) {
            String text = token.group();
            if (token.group("meta") != null) {
                // These two end the statement before them, and are no commands of their own.
                if (!text.matches("(?is)\\\\[ga]set\\b.*")) {
                    lines.add(line);
                }
                inStatement = false;
            } else if (text.equals(";") && depth == 0) {
                inStatement = false;
            } else if (token.group("blank") == null) {
                if (!inStatement) {
                    lines.add(line);
                }
                inStatement = true;
                depth = Math.max(0, depth + (text.equals("(") ? 1 : text.equals(")") ? -1 : 0));
            }
            line += (int) text.chars().filter(c -> c == '\n').count();
        }
        return lines;
    }
}
