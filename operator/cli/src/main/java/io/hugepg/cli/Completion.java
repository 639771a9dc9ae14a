package io.hugepg.cli;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hugepg.api.HugePageBenchmark;
import io.hugepg.cli.command.Clusters;
import io.hugepg.cli.command.Kube;
import io.hugepg.cli.command.Refusal;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Answers kubectl's shell completion: a candidate on each line, then a line that says whether files will do. */
final class Completion {
    static final String COMMAND = "__complete";

    private Completion() {}

    /** The last word is the one being typed. */
    static void print(CommandLine root, Kube kube, List<String> words, PrintWriter out) {
        String typing = words.isEmpty() ? "" : words.get(words.size() - 1);
        CommandSpec command = root.getCommandSpec();
        OptionSpec awaiting = null;
        int position = 0;
        for (String word : words.subList(0, Math.max(0, words.size() - 1))) {
            if (awaiting != null) {
                connect(awaiting, word);
                awaiting = null;
            } else if (word.startsWith("-")) {
                String[] parts = word.split("=", 2);
                OptionSpec option = command.findOption(parts[0]);
                if (option != null && parts.length == 2) {
                    connect(option, parts[1]);
                } else if (option != null && option.arity().min() > 0) {
                    awaiting = option;
                }
            } else if (command.subcommands().containsKey(word)) {
                command = root.getCommandSpec()
                        .subcommands()
                        .getOrDefault(word, root)
                        .getCommandSpec();
            } else {
                position++;
            }
        }
        int index = position;
        Optional<ArgSpec> value = Optional.<ArgSpec>ofNullable(awaiting);
        Stream<String> candidates = command.subcommands().keySet().stream();
        if (value.isEmpty() && typing.startsWith("-")) {
            candidates = command.options().stream().map(OptionSpec::longestName);
        } else {
            value = value.isPresent()
                    ? value
                    : command.positionalParameters().stream()
                            .filter(it -> it.index().contains(index))
                            .map(ArgSpec.class::cast)
                            .findFirst();
            candidates = value.isPresent() ? values(value.get(), kube) : candidates;
        }
        candidates.filter(candidate -> candidate.startsWith(typing)).sorted().forEach(out::println);
        out.println(value.filter(it -> it.paramLabel().equals("FILE")).isPresent() ? ":0" : ":4");
    }

    private static void connect(OptionSpec option, String value) {
        if (List.of("--namespace", "--context", "--kubeconfig").contains(option.longestName())) {
            option.setValue(value);
        }
    }

    private static Stream<String> values(ArgSpec argument, Kube kube) {
        if (argument.type().isEnum()) {
            return Arrays.stream(argument.type().getEnumConstants())
                    .map(constant -> constant.toString().toLowerCase(Locale.ROOT));
        }
        try {
            List<? extends HasMetadata> objects =
                    switch (argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel()) {
                        case "CLUSTER" -> new Clusters(kube).list(false);
                        case "BENCHMARK" ->
                            kube.client()
                                    .resources(HugePageBenchmark.class)
                                    .inNamespace(kube.namespace())
                                    .list()
                                    .getItems();
                        case "--namespace" -> kube.client().namespaces().list().getItems();
                        default -> List.of();
                    };
            return objects.stream().map(object -> object.getMetadata().getName());
        } catch (Refusal | KubernetesClientException nothingToOffer) {
            return Stream.empty();
        }
    }
}
