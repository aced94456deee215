package io.virtdrift.serve.metrics;

import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Condition;
import io.virtdrift.report.HostReport;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Origin;
import io.virtdrift.report.Report;
import io.virtdrift.serve.Served;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Reports;
import io.virtdrift.testing.Scrape;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pages of metrics as text. */
final class Pages {
    private Pages() {}

    /** A report in which every family has a series. */
    static Report full() {
        Report report = Reports.of(
                Reports.vm("instance-0001")
                        .assessed(Reports.assessment(9, true, 1800))
                        .with(vm -> {
                            vm.nova = new VmDefinition.Nova("db \"main\"", "m1.large", "ops", "u-1", "shop", "p-1");
                            vm.job = new JobReading(
                                    2,
                                    1500,
                                    2500,
                                    new JobReading.Progress(401, 402, 403),
                                    new JobReading.Progress(404, 405, 406),
                                    new JobReading.Progress(407, 408, 409));
                            vm.burst = Reports.BURSTING;
                            vm.weightRatio = 0.75;
                            vm.origin = new Origin(90_000, 86_400, Origin.Stage.LEARNING, 0.25, "");
                            vm.marks = new Marks(null, 1_749_000_000_000L, 1_748_000_000_000L);
                            vm.suspectRatio = 0.125;
                        }),
                Reports.vm("spare").inactive());
        return Reports.withHost(
                report,
                true,
                new HostReport(
                        32,
                        0.5,
                        0.625,
                        report.host().memory(),
                        Reports.findings(Reports.assessment(4, true, 7200)),
                        Reports.CALM,
                        List.of(new Condition(Condition.Kind.ANOMALOUS, "", 0))));
    }

    /** Simpleclient writes the families in no fixed order, so they are sorted. */
    static String text(boolean libvirtMetrics, Report report) {
        try (Served served = Served.plain(report, libvirtMetrics)) {
            String page = Http.get(served.url("/metrics")).body();
            return Stream.of(page.split("(?<=\n)(?=# HELP )")).sorted().collect(Collectors.joining());
        }
    }

    static String text(Report report) {
        return text(true, report);
    }

    static Scrape scrape(Report report) {
        return Scrape.parse(text(report));
    }
}
