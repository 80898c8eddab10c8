package io.manto.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Who may use whom. Maven keeps the modules apart, and this keeps the libraries where they belong. */
class LayeringTest {
    private static final Pattern TEST_CODE = Pattern.compile(".*(/test-classes/|-tests\\.jar|-test-\\p{XDigit}+/).*");
    private static final JavaClasses MANTO = new ClassFileImporter()
            .withImportOption(location -> !location.matches(TEST_CODE))
            .importPackages("io.manto");

    @Test
    void noServiceKnowsAnother() {
        Architectures.LayeredArchitecture modules =
                Architectures.layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : "core cql log delivery storage index view ingest gateway cluster server".split(" ")) {
            modules = modules.optionalLayer(module).definedBy("io.manto." + module + "..");
        }
        for (String service : "storage index view ingest gateway cluster".split(" ")) {
            modules = modules.whereLayer(service).mayOnlyBeAccessedByLayers("server");
        }
        modules.whereLayer("server")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("cql")
                .mayOnlyAccessLayers("core")
                .whereLayer("log")
                .mayOnlyAccessLayers("core")
                .whereLayer("delivery")
                .mayOnlyAccessLayers("core", "log")
                .whereLayer("cluster")
                .mayOnlyAccessLayers("core", "log")
                .check(MANTO);
    }

    @Test
    void coreAndCqlDoNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage("io.manto.core..", "io.manto.cql..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.nio.channels..")
                .check(MANTO);
    }

    @Test
    void kafkaStaysBehindTheLog() {
        confine("org.apache.kafka..", "io.manto.log.kafka..", "io.manto.ingest..", "io.manto.server..");
        confine("kafka..", "io.manto.server.broker..");
    }

    @Test
    void lmdbStaysBehindTheStore() {
        confine("org.lmdbjava..", "io.manto.storage.store..");
    }

    @Test
    void antlrStaysBehindTheParser() {
        confine("org.antlr..", "io.manto.cql.parser..");
    }

    /** The rest is plain Java, which the simulation runs on one thread. */
    @Test
    void frameworksStayAtTheEdge() {
        for (String framework : "io.quarkus.. jakarta.. io.vertx.. io.netty.. io.grpc..".split(" ")) {
            confine(
                    framework,
                    "io.manto.server..",
                    "io.manto.gateway..",
                    "io.manto.api..",
                    "io.manto.cluster.transport..");
            noClasses()
                    .that()
                    .resideInAnyPackage(
                            "io.manto.gateway.engine..",
                            "io.manto.gateway.plan..",
                            "io.manto.gateway.read..",
                            "io.manto.gateway.write..",
                            "io.manto.gateway.ddl..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(framework)
                    .check(MANTO);
        }
    }

    private static void confine(String library, String... users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(MANTO);
    }
}
