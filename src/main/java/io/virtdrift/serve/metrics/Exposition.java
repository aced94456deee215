package io.virtdrift.serve.metrics;

import io.prometheus.client.exporter.common.TextFormat;
import io.virtdrift.model.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reports as pages in Prometheus's text format. Any thread may call it, and none waits for another's client. */
public final class Exposition {
    /** Every scraper takes this format. OpenMetrics would forbid a gauge whose name ends in _total or _info. */
    public static final String CONTENT_TYPE = TextFormat.CONTENT_TYPE_004;

    private final List<TableSampler<?>> samplers = new ArrayList<>();
    private final GzipPages gzip = new GzipPages();

    public Exposition(boolean libvirtMetrics) {
        Catalogue.tables(libvirtMetrics).forEach(table -> samplers.add(new TableSampler<>(table)));
    }

    /** The page as one gzip stream, in pieces. */
    public synchronized List<byte[]> gzipped(Report report) throws IOException {
        return gzip.compress(sections(report));
    }

    /** The page as it is, which is too large to hold for each client. */
    public PlainPage plain(Report report) {
        return new PlainPage(sections(report));
    }

    private synchronized List<Section> sections(Report report) {
        List<Section> page = new ArrayList<>();
        samplers.forEach(sampler -> sampler.sample(report, page));
        return page;
    }
}
