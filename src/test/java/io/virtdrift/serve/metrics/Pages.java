package io.virtdrift.serve.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.model.HostReport;
import io.virtdrift.model.JobReading;
import io.virtdrift.model.Report;
import io.virtdrift.model.VmDefinition;
import io.virtdrift.testing.Reports;
import io.virtdrift.testing.Scrape;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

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
                        Reports.CALM));
    }

    static String text(Exposition exposition, Report report) {
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        try {
            exposition.plain(report).writeTo(page);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return page.toString(UTF_8);
    }

    static String text(Report report) {
        return text(new Exposition(true), report);
    }

    static Scrape scrape(Report report) {
        return Scrape.parse(text(report));
    }
}
