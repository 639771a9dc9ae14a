package io.hugepg.e2e.heavy;

import static org.assertj.core.api.Assertions.assertThat;

import io.hugepg.e2e.support.Cluster;
import io.hugepg.e2e.support.Lab;
import io.hugepg.e2e.support.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** Logical replication of some tables, into a database of another cluster. Nothing ever mends or refreshes it. */
public record Subscription(Cluster publisher, Cluster subscriber, List<String> tables) {
    /** For the publisher's {@code spec.roles}. */
    public static final String ROLE =
            "{name: feed, login: true, replication: true, memberOf: [pg_read_all_data], passwordSecret: password}";

    static final String SLOT = "feed";

    /** A cluster that can hold several subscriptions. It is not Ready yet. */
    public static Cluster createSubscriber(Sandbox sandbox) {
        return sandbox.cluster("subscriber", HeavyBackups.ASIDE + """
                storage: {size: 4Gi}
                postgres:
                  parameters:
                    max_logical_replication_workers: 6
                    wal_receiver_timeout: 30s
                    wal_retrieve_retry_interval: 2s
                """);
    }

    /** Returns once the tables have been copied. {@code failover} is the subscription's option of that name. */
    public Subscription start(boolean failover) {
        String names = String.join(", ", tables);
        App.sql(
                publisher.primary(),
                "create table marks (mark text); create publication feed for table marks, " + names);
        String schema = publisher
                .primary()
                .shell("pg_dump --schema-only --no-owner --no-acl --no-publications --table=marks"
                        + tables.stream().map(table -> " --table=" + table).collect(Collectors.joining())
                        + " app")
                .ok();
        subscriber.awaitReady().sql("create database " + database());
        sql(schema);
        sql("create subscription %s connection '%s' publication feed with (failover = %s)"
                .formatted(SLOT, App.connection(publisher, "feed"), failover));
        Lab.await("the first copy of " + publisher.name())
                .until(() -> sql("select bool_and(srsubstate = 'r') from pg_subscription_rel")
                        .equals("t"));
        return this;
    }

    /** Waits until a row that is committed now has arrived, and so all before it that ever will. */
    public Subscription catchUp() {
        UUID mark = UUID.randomUUID();
        App.sql(publisher.primary(), "insert into marks values ('%s')".formatted(mark));
        Lab.await("the subscriber of " + publisher.name() + " to catch up")
                .atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> sql("select exists (select from marks where mark = '%s')".formatted(mark))
                        .equals("t"));
        return this;
    }

    /** The writers must have stopped. */
    public void assertSameRows() {
        String checksums = App.checksums(tables);
        assertThat(catchUp().sql(checksums))
                .as("the rows of the subscriber of %s", publisher.name())
                .isEqualTo(App.sql(publisher.primary(), checksums));
    }

    /** Runs SQL on the subscriber's side. */
    public String sql(String statements) {
        return subscriber.sql("\\connect " + database() + "\n" + statements);
    }

    private String database() {
        return "of_" + publisher.name();
    }
}
