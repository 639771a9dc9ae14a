# The operator. The build context is operator/controller/target/quarkus-app.
ARG BASE=debian:13-slim

FROM ${BASE} AS jdk
# EC cryptography is part of java.base. A class-data archive fits one kind of object header, and jlink makes none
# for the compact kind.
RUN set -eu; \
    mkdir -p /usr/share/man/man1; \
    apt-get update; \
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends openjdk-25-jdk-headless; \
    jlink --output /opt/java --no-header-files --no-man-pages --compress zip-6 \
      --add-modules java.compiler,java.desktop,java.instrument,java.logging,java.management,java.naming \
      --add-modules java.net.http,java.rmi,java.security.jgss,java.security.sasl,java.sql,java.xml \
      --add-modules jdk.management,jdk.naming.dns,jdk.net,jdk.unsupported,jdk.zipfs; \
    /opt/java/bin/java -Xshare:dump -XX:+UseCompactObjectHeaders; \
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
# docs/internals/scale.md says what each is for.
ENV PATH=/opt/java/bin:/usr/bin \
    LANG=C.UTF-8 \
    MALLOC_ARENA_MAX=2 \
    JDK_JAVA_OPTIONS="-XX:+UseSerialGC -Xms16m -XX:MaxRAMPercentage=50 -XX:NewRatio=7 -XX:MarkSweepDeadRatio=0 \
-XX:MinHeapFreeRatio=5 -XX:MaxHeapFreeRatio=10 -XX:-ShrinkHeapInSteps -XX:SoftRefLRUPolicyMSPerMB=50 \
-XX:+UseCompactObjectHeaders -XX:+UseStringDeduplication \
-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=5 \
-XX:ActiveProcessorCount=2 -Xss512k -XX:TrimNativeHeapInterval=5000"
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["java", "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData", "-jar", "/opt/hugepg/quarkus-run.jar"]
