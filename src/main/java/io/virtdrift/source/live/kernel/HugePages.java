package io.virtdrift.source.live.kernel;

import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.Unknown;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The host's huge pages, which OSHI does not know of and {@code MemAvailable} leaves out. */
public final class HugePages {
    private static final Pattern POOL = Pattern.compile("hugepages-(\\d{1,12})kB");

    private final Path root;
    private final Fields fields = new Fields();

    /** {@code root} holds {@code proc} and {@code sys}. */
    public HugePages(Path root) {
        this.root = root;
    }

    /** Each size that has any pages, the default size first. */
    public List<HostMemory> read() {
        List<HostMemory> pools = new ArrayList<>();
        for (Path pool : KernelFiles.children(root.resolve("sys/kernel/mm/hugepages"))) {
            Matcher name = POOL.matcher(pool.getFileName().toString());
            long pages = fields.numberIn(pool.resolve("nr_hugepages"), "");
            if (name.matches() && pages > 0) {
                long kibibytes = Long.parseLong(name.group(1));
                // Reserved pages belong to a VM that has not touched them yet.
                long free = fields.numberIn(pool.resolve("free_hugepages"), "")
                        - Math.max(0, fields.numberIn(pool.resolve("resv_hugepages"), ""));
                boolean isDefault = kibibytes == fields.numberIn(root.resolve("proc/meminfo"), "Hugepagesize:");
                long bytes = kibibytes * 1024;
                pools.add(
                        isDefault ? 0 : pools.size(),
                        new HostMemory(bytes, pages * bytes, Math.max(0, free) * bytes, Unknown.VALUE));
            }
        }
        return pools;
    }
}
