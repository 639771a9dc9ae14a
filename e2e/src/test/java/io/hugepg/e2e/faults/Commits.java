package io.hugepg.e2e.faults;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges one cluster's acknowledged commits. */
record Commits(List<Commit> all) {
    /** From a server's first acknowledgement to the last commit sent to it, it certainly was a primary. */
    record Term(String name, long from, long to) {}

    List<Term> terms() {
        return byTerm().entrySet().stream()
                .map(term -> new Term(
                        term.getKey(),
                        term.getValue().stream()
                                .mapToLong(Commit::acknowledged)
                                .min()
                                .orElseThrow(),
                        term.getValue().stream().mapToLong(Commit::sent).max().orElseThrow()))
                .sorted(Comparator.comparingLong(Term::from))
                .toList();
    }

    /** The terms in which another server acknowledged commits too. */
    List<Term> overlapping() {
        List<Term> terms = terms();
        return terms.stream()
                .filter(one -> terms.stream()
                        .anyMatch(other -> !one.equals(other) && one.to() > other.from() && other.to() > one.from()))
                .toList();
    }

    List<Commit> lost(Set<Long> rows) {
        return all.stream().filter(commit -> !rows.contains(commit.sent())).toList();
    }

    /** Asynchronous replication may lose the end of a term that was taken over, and nothing else. */
    List<Commit> lostOutsideFailovers(Set<Long> rows) {
        Map<String, List<Commit>> byTerm = byTerm();
        List<Term> terms = terms();
        return lost(rows).stream()
                .filter(commit -> commit.term()
                                .equals(terms.get(terms.size() - 1).name())
                        || byTerm.get(commit.term()).stream()
                                .anyMatch(later -> later.sent() > commit.acknowledged() && rows.contains(later.sent())))
                .toList();
    }

    private Map<String, List<Commit>> byTerm() {
        return all.stream().collect(Collectors.groupingBy(Commit::term));
    }
}
