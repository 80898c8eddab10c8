package io.manto.benchmarks.ingest;

import java.io.IOException;

/** One way in or out. Its check throws unless every row arrived. */
public record Way(String name, Step prepare, Step timed, Step check) {
    public interface Step {
        void run() throws IOException, InterruptedException;
    }
}
