package io.hugepg.e2e.pooler;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** A program that writes numbered rows through one JDBC connection until it is given a second line, and dies of its first error. */
public final class JdbcClient {
    private JdbcClient() {}

    public static void main(String[] arguments) throws IOException, SQLException, InterruptedException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        int number = 0;
        try (Connection session = DriverManager.getConnection(input.readLine());
                PreparedStatement insert = session.prepareStatement("insert into numbered values ('jdbc', 0, ?)")) {
            session.setAutoCommit(false);
            while (!input.ready()) {
                insert.setInt(1, ++number);
                insert.executeUpdate();
                session.commit();
                Thread.sleep(50);
            }
        }
        System.out.println(number);
    }
}
