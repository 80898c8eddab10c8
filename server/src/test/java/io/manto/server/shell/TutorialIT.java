package io.manto.server.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/tutorial.md. A block of {@code sql} must show the block of {@code text} below it, or nothing if it has
 * none. A block of {@code sh} must succeed.
 */
class TutorialIT {
    private static final Pattern STEP = Pattern.compile(
            "^```(sql|sh)\\n(.*?)^```\\n(?:\\n```text\\n(.*?)^```$)?", Pattern.MULTILINE | Pattern.DOTALL);

    @Test
    void everyStepShowsWhatTheTutorialSays(@TempDir Path folder) throws IOException {
        List<MatchResult> steps = STEP.matcher(Files.readString(Path.of("../docs/tutorial.md")))
                .results()
                .toList();
        assertThat(steps).hasSizeGreaterThan(10);
        try (Workplace user = new Workplace(folder)) {
            boolean produced = false;
            for (MatchResult step : steps) {
                String input = step.group(2);
                String shown = step.group(3) == null ? "" : step.group(3);
                Runnable check = () -> assertThat(user.type(input)).as(input).isEqualTo(shown);
                if (step.group(1).equals("sh")) {
                    produced |= input.contains("kcat");
                    runCommands(user, input);
                } else if (produced) {
                    // A topic's records arrive a moment after Kafka has them.
                    await().atMost(Duration.ofMinutes(1)).untilAsserted(check::run);
                } else {
                    check.run();
                }
            }
        }
    }

    private static void runCommands(Workplace user, String commands) {
        if (commands.contains("kcat")) {
            user.assumeInstalled("kcat");
        }
        Workplace.Outcome outcome =
                user.bash(commands.replace("127.0.0.1:9092", user.server().kafkaAddress()));
        assertThat(outcome.exitCode()).as(commands + outcome.output()).isZero();
    }
}
