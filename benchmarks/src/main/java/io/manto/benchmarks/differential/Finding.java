package io.manto.benchmarks.differential;

/** Both answers to one statement, and the verdict on them. */
record Finding(String verdict, Request request, Answer manto, Answer cassandra) {
    static final String UNEXPLAINED = "UNEXPLAINED";

    @Override
    public String toString() {
        String heading = "[" + verdict + "] " + request;
        return manto.equals(cassandra) && manto instanceof Answer.Rows
                ? heading
                : "%s%n    Manto: %s%n    Cassandra: %s"
                        .formatted(heading, manto.beside(cassandra), cassandra.beside(manto));
    }
}
