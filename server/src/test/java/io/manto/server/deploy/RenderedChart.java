package io.manto.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.collect.MoreCollectors;
import io.manto.cluster.membership.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code helm template} prints, and the part of a kubelet that gives a pod its variables and secret files. */
record RenderedChart(List<JsonNode> objects) {
    static final String POD_ADDRESS = "127.0.0.1";

    private static final Pattern REFERENCE = Pattern.compile("\\$\\((\\w+)\\)");

    /** Skips the test if there is no helm. */
    static RenderedChart render(String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("helm", "template", "manto", "../deploy/helm/manto"));
        command.addAll(List.of(options));
        Process helm;
        try {
            helm = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException e) {
            return abort("helm is not installed");
        }
        List<JsonNode> objects = new YAMLMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(helm.getInputStream())
                .readAll();
        assertThat(helm.waitFor()).isZero();
        return new RenderedChart(objects);
    }

    JsonNode container(Role role) {
        return pod(role).at("/containers/0");
    }

    /** The pod is called as the first process of its role is in a local cluster. A secret's value is its key. */
    Map<String, String> environment(Role role) {
        Map<String, String> fields = Map.of("metadata.name", role + "-0", "status.podIP", POD_ADDRESS);
        Map<String, String> environment = new LinkedHashMap<>();
        for (JsonNode variable : container(role).get("env")) {
            String value = variable.has("value")
                    ? REFERENCE
                            .matcher(variable.get("value").asText())
                            .replaceAll(reference -> Matcher.quoteReplacement(environment.get(reference.group(1))))
                    : fields.getOrDefault(
                            variable.at("/valueFrom/fieldRef/fieldPath").asText(),
                            variable.at("/valueFrom/secretKeyRef/key").asText());
            environment.put(variable.get("name").asText(), value);
        }
        return environment;
    }

    /** Writes the files of the generated Secrets that the pod mounts, with {@code root} standing for its root. */
    void mountSecrets(Role role, Path root) throws IOException {
        for (JsonNode mount : container(role).get("volumeMounts")) {
            JsonNode secret =
                    named(pod(role).get("volumes"), mount.get("name").asText()).at("/secret/secretName");
            if (secret.asText().startsWith("manto-")) {
                Path directory = Files.createDirectories(
                        Path.of(root + mount.get("mountPath").asText()));
                for (Map.Entry<String, JsonNode> file :
                        object("Secret", secret.asText()).get("data").properties()) {
                    Files.write(
                            directory.resolve(file.getKey()),
                            Base64.getDecoder().decode(file.getValue().asText()));
                }
            }
        }
    }

    private JsonNode pod(Role role) {
        return object(role == Role.STORAGE ? "StatefulSet" : "Deployment", "manto-" + role)
                .at("/spec/template/spec");
    }

    private JsonNode object(String kind, String name) {
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .filter(object -> object.at("/metadata/name").asText().equals(name))
                .collect(MoreCollectors.onlyElement());
    }

    private static JsonNode named(JsonNode list, String name) {
        return list.valueStream()
                .filter(item -> item.path("name").asText().equals(name))
                .findFirst()
                .orElse(list.path(name));
    }
}
