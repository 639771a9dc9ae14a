# The operator. The build context is operator/controller/target/quarkus-app.
ARG BASE=debian:13-slim

FROM ${BASE} AS jdk
# EC cryptography is part of java.base. Of the class-data archives, a small heap uses only classes.jsa.
RUN set -eu; \
    mkdir -p /usr/share/man/man1; \
    apt-get update; \
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends openjdk-25-jdk-headless; \
    jlink --output /opt/java --no-header-files --no-man-pages --generate-cds-archive --compress zip-6 \
      --add-modules java.compiler,java.desktop,java.instrument,java.logging,java.management,java.naming \
      --add-modules java.net.http,java.rmi,java.security.jgss,java.security.sasl,java.sql,java.xml \
      --add-modules jdk.management,jdk.naming.dns,jdk.net,jdk.unsupported,jdk.zipfs; \
    rm -f /opt/java/lib/server/classes_*.jsa; \
    cp --remove-destination /etc/ssl/certs/java/cacerts /opt/java/lib/security/cacerts; \
    apt-get clean; \
    rm -rf /usr/lib/jvm /var/lib/apt/lists/*

# The base's bash, cat, grep and gzip stay: the node probe runs in this image.
FROM ${BASE} AS runtime
COPY --from=jdk /opt/java /opt/java

FROM runtime
COPY lib /opt/hugepg/lib
COPY app /opt/hugepg/app
COPY quarkus /opt/hugepg/quarkus
COPY quarkus-run.jar /opt/hugepg/
# Options in JDK_JAVA_OPTIONS come before the command line's, so the defaults that users may replace live there.
ENV PATH=/opt/java/bin:/usr/bin \
    LANG=C.UTF-8 \
    MALLOC_ARENA_MAX=2 \
    JDK_JAVA_OPTIONS="-XX:+UseSerialGC -Xms16m -XX:MaxRAMPercentage=50 -XX:TieredStopAtLevel=1 -Xss512k"
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["java", "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData", "-jar", "/opt/hugepg/quarkus-run.jar"]
