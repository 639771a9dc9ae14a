package io.hugepg.e2e.faults;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;

/** Turns a seed into rounds. Faults are dealt from shuffled decks, so that a run of 50 has every kind at least once. */
final class FaultSchedule {
    private final Random random;
    private final List<String> clusters;
    private final String pooled;
    private final Map<Fault.Reach, Deque<Fault>> decks = new EnumMap<>(Fault.Reach.class);

    private FaultSchedule(long seed, List<String> clusters) {
        this.random = new Random(seed);
        this.clusters = new ArrayList<>(clusters);
        this.pooled = clusters.get(1);
    }

    /** The second of the clusters has the pooler. */
    static List<FaultRound> of(long seed, int faults, List<String> threeClusters) {
        FaultSchedule schedule = new FaultSchedule(seed, threeClusters);
        List<FaultRound> rounds = new ArrayList<>();
        while (rounds.stream().mapToInt(round -> round.strikes().size()).sum() < faults) {
            rounds.add(schedule.round(rounds.size() + 1));
        }
        return rounds;
    }

    private FaultRound round(int number) {
        Collections.shuffle(clusters, random);
        Duration pause = Duration.ofMillis(random.nextInt(15_000));
        FaultRound.Strike first = strike(Fault.Reach.PASSING, 0);
        return number % 2 == 1
                ? new FaultRound(
                        number,
                        pause,
                        List.of(onThePooler(), first, strike(Fault.Reach.PASSING, 1), strike(Fault.Reach.PLATFORM, 2)),
                        Optional.empty())
                : new FaultRound(
                        number, pause, List.of(first, strike(Fault.Reach.LASTING, 1)), Optional.of(clusters.get(2)));
    }

    private FaultRound.Strike strike(Fault.Reach reach, int cluster) {
        Fault fault = deal(reach);
        // These two start a rollout of their own, at the moment that they need it.
        boolean changes = fault != Fault.KILL_OPERATOR && fault != Fault.RIVAL_POD && random.nextBoolean();
        List<SpecChange> real = List.copyOf(EnumSet.complementOf(EnumSet.of(SpecChange.NONE)));
        SpecChange drawn = changes ? real.get(random.nextInt(real.size())) : SpecChange.NONE;
        // Scaling down would cure a full volume, by removing its instance.
        SpecChange change = fault == Fault.FILL_VOLUME && drawn == SpecChange.INSTANCES ? SpecChange.BUFFERS : drawn;
        return new FaultRound.Strike(fault, clusters.get(cluster), random.nextInt(4) > 0, change, random.nextLong());
    }

    private FaultRound.Strike onThePooler() {
        return new FaultRound.Strike(deal(Fault.Reach.POOLER), pooled, false, SpecChange.NONE, random.nextLong());
    }

    private Fault deal(Fault.Reach reach) {
        Deque<Fault> deck = decks.computeIfAbsent(reach, any -> new ArrayDeque<>());
        if (deck.isEmpty()) {
            List<Fault> all = Arrays.stream(Fault.values())
                    .filter(fault -> fault.reach == reach)
                    .collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(all, random);
            deck.addAll(all);
        }
        return deck.remove();
    }
}
