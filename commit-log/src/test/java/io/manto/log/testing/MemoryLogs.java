package io.manto.log.testing;

import io.manto.core.key.ShardMap;
import io.manto.core.runtime.Scheduler;
import io.manto.core.runtime.Schedulers;
import io.manto.log.Logs;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The logs of one instance, in memory. They outlive the simulated processes that use them. */
public final class MemoryLogs implements Logs {
    private final ShardMap shardMap;
    private final List<MemoryLog> shards;
    private final MemoryLog schema;

    public MemoryLogs(Simulation simulation, int shards) {
        this(simulation, simulation.random(), shards);
    }

    public MemoryLogs(Schedulers schedulers, Random random, int shards) {
        Scheduler broker = schedulers.create("broker");
        this.shardMap = ShardMap.even(shards);
        this.shards = Stream.generate(() -> new MemoryLog(broker, random))
                .limit(shards)
                .toList();
        this.schema = new MemoryLog(broker, random);
    }

    /** For the shards' logs and the schema log alike. */
    public void setFaults(Faults faults) {
        shards.forEach(log -> log.setFaults(faults));
        schema.setFaults(faults);
    }

    public void setSoleWriter(boolean soleWriter) {
        shards.forEach(log -> log.setSoleWriter(soleWriter));
        schema.setSoleWriter(soleWriter);
    }

    @Override
    public ShardMap shardMap() {
        return shardMap;
    }

    @Override
    public MemoryLog shard(int shard) {
        return shards.get(shard);
    }

    @Override
    public MemoryLog schema() {
        return schema;
    }
}
