package io.virtdrift.serve;

import static io.virtdrift.testing.Reports.vm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Findings;
import io.virtdrift.report.Report;
import io.virtdrift.report.Suspect;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.sample.Watch;
import io.virtdrift.testing.Browser;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Reports;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;

/** The status page in a real Chromium. */
class StatusPageIT {
    private static final String HTML = "<img src=x onerror=\"document.title='run'\"><b>bold</b>";
    private static final String NAMES = "#vms .vm strong";
    private static final String HEADING = "#detail h2";

    private static Browser browser;
    private final Served served = Served.plain(Reports.of(
            vm("app"),
            vm("db").assessed(Reports.SLOW_DISK).with(vm -> {
                vm.share = new CpuShare(0.5, 0.2, 0);
                vm.weightRatio = 0.8;
                vm.suspects = List.of(new Suspect(Reports.identity(HTML), 1, 0.95, 0.1));
            }),
            vm("new").with(vm -> {
                vm.watch = Watch.WARMING_UP;
                vm.findings = Findings.NONE;
                vm.burst = BurstState.NONE;
            }),
            vm("off").inactive(),
            vm(HTML).with(vm -> {
                vm.nova = new VmDefinition.Nova("", HTML, HTML, HTML, HTML, HTML);
                vm.suspectRatio = 1;
            })));

    @BeforeAll
    static void startBrowser() {
        browser = Browser.start();
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void stop() {
        browser.useDesktop();
        browser.open("about:blank");
        browser.complaints();
        served.close();
    }

    @Test
    void opensOnTheWorstVmAndSaysWhatWhenAndWho() {
        open("/", "db");

        assertThat(browser.texts(NAMES)).containsExactly("db", HTML, "new", "app", "off");
        assertThat(browser.texts("#tiles strong"))
                .containsExactly("1 of 5 needs a look", "Normal", "1 in the last day", "Best 3 of 12 hosts");
        assertThat(browser.texts(".conditions p").get(0)).startsWith("Waits for a host CPU 20% of the time");
        assertThat(browser.texts(".conditions p").get(1))
                .startsWith("Disk latency 31 ms, usually 1.5 ms")
                .endsWith("5 min ago.");
        assertThat(browser.texts("#detail tr.leading").get(0)).isEqualTo("Disk latency31 ms1.5 ms63%");
        assertThat(browser.texts("#detail").get(0))
                .contains("Score 9, threshold 3", "ongoing", "Load-balancer weight80%", "Burst index1.25");
        assertThat(browser.texts(".map rect")).hasSize(64);
        assertThat(browser.texts(".map circle.latest.anomalous")).hasSize(1);
        assertThat(paintedPixels()).isGreaterThan(5000);
        assertThat(browser.find("#simulated").isDisplayed()).isFalse();
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aNameThatIsHtmlStaysTextAndOneClickLeadsToTheSuspect() {
        open("/", "db");

        browser.script("document.querySelector('#detail a').click()");

        browser.awaitText(HEADING, HTML);
        assertThat(browser.texts("main img, main b")).isEmpty();
        assertThat(browser.driver().getTitle()).isEqualTo("(1) compute-7 · virtdrift");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void everyKindOfSubjectShowsWithNothingLoadedFromOutside() {
        open("/", "db");
        Map.of("new", "new", "off", "off", "host", "compute-7").forEach((key, name) -> {
            browser.script("location.hash = arguments[0]", key);
            browser.awaitText(HEADING, name);
            assertThat(browser.texts("body").get(0)).doesNotContain("null", "undefined", "NaN");
        });
        browser.script("location.hash = 'off'");
        browser.awaitText(HEADING, "off");
        assertThat(browser.texts("#detail").get(0)).doesNotContain("weight");

        assertThat((List<?>) browser.script("return performance.getEntriesByType('resource').map(entry => entry.name)"))
                .isNotEmpty()
                .allMatch(url -> url.toString().startsWith(served.url("/")));
        assertThat(Http.get(served.url("/"))
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void theChartGivesTheValuesUnderThePointerEvenBesideAHugeSpike() {
        served.publish(Reports.of(vm("db").assessed(Reports.assessment(9000, true, Double.NaN))));
        open("/", "db");

        new Actions(browser.driver()).moveToElement(browser.find(".u-over")).perform();

        browser.awaitText(".u-legend", "score0.75threshold3");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void followsLightAndDark() {
        browser.prefer("dark");
        open("/", "db");
        assertThat(browser.find("body").getCssValue("background-color")).isEqualTo("rgba(15, 19, 26, 1)");

        browser.prefer("light");
        assertThat(browser.find("body").getCssValue("background-color")).isEqualTo("rgba(243, 245, 248, 1)");
    }

    @Test
    void listsAndFiltersAThousandSimulatedVms() {
        served.publish(Reports.simulated(Reports.of(IntStream.range(1000, 2000)
                .mapToObj(number -> vm("vm-" + number))
                .toArray(Reports.Vm[]::new))));
        open("/#vm-1999", "vm-1999");
        assertThat(browser.texts(NAMES)).hasSize(1000);
        assertThat(browser.find("#simulated").isDisplayed()).isTrue();

        browser.find("#filter").sendKeys("VM-177");

        assertThat(browser.texts(NAMES)).hasSize(10);
        assertThat(browser.texts("#count")).containsExactly("10 of 1,000 VMs");
        browser.find("#filter").sendKeys(Keys.ENTER);
        browser.awaitText(HEADING, "vm-1770");
    }

    @Test
    void aWholeNameOrProjectMeansOnlyThatAndUuidsMatchOnlyFromTheirStart() {
        served.publish(Reports.of(IntStream.range(0, 200)
                .mapToObj(number -> vm("vm" + number).with(vm -> {
                    vm.nova = new VmDefinition.Nova("", "", "", "", "tenant-" + number % 20, "");
                    vm.share = new CpuShare(0.5, number == 7 ? 0.5 : 0, 0);
                }))
                .toArray(Reports.Vm[]::new)));
        open("/", "vm7");
        Map.of(
                        "tenant-1",
                        10,
                        "tenant-",
                        200,
                        "db",
                        0,
                        "critical",
                        1,
                        "TENANT-7 normal",
                        9,
                        vm("vm9").uuid().toString().substring(0, 8),
                        1)
                .forEach((text, count) -> {
                    browser.find("#filter").sendKeys(Keys.chord(Keys.CONTROL, "a"), text);
                    assertThat(browser.texts(NAMES)).as(text).hasSize(count);
                });
    }

    @Test
    void aRefreshKeepsTheFocusTheZoomAndAClickUnderWay() {
        open("/", "db");
        browser.dragAcrossChart(PointerInput.Kind.MOUSE);
        WebElement suspect = browser.find("#detail td a");
        browser.script("arguments[0].focus()", suspect);
        served.publish(Reports.of(
                vm("app"),
                vm("db").assessed(Reports.assessment(12, true, 60))
                        .with(vm -> vm.suspects = List.of(new Suspect(Reports.identity(HTML), 1, 0.95, 0.1)))));
        browser.awaitText("#detail h3", "Score 12");

        assertThat(browser.driver().switchTo().activeElement()).isEqualTo(suspect);
        assertThat(browser.shows("#detail .key button")).isTrue();
        assertThat(
                        browser.script(
                                "const text = document.querySelector('.vm small'); return text.scrollWidth <= text.clientWidth && text.textContent"))
                .asString()
                .endsWith("memory full in 60 s");

        new Actions(browser.driver())
                .setActivePointer(PointerInput.Kind.MOUSE, "MOUSE")
                .clickAndHold(browser.find(".vm:last-child"))
                .perform();
        served.publish(Reports.of(vm("app").assessed(Reports.SLOW_DISK), vm("db")));
        browser.script("document.dispatchEvent(new Event('visibilitychange'))");
        new Actions(browser.driver())
                .setActivePointer(PointerInput.Kind.MOUSE, "MOUSE")
                .pause(500)
                .release()
                .perform();
        browser.awaitText(HEADING, "app");
    }

    @Test
    void onAPhoneATapShowsItsVmAndAHungLoopIsSaidInView() {
        served.publish(Reports.of(vm("app"), vm("db")));
        browser.usePhone(360, 640);
        open("/", "app");
        browser.find(".vm:last-child").click();
        browser.awaitText(HEADING, "db");
        await().until(() -> browser.shows(HEADING));

        served.passSeconds(600);

        browser.awaitText("#detail .read", "10 min ago");
        assertThat(browser.shows(".problem")).isTrue();
        assertThat(browser.texts("#tiles strong")).startsWith("Unknown", "Unknown");
    }

    @Test
    void followsTheDaemonAndSaysWhenItIsGone() {
        open("/", "db");

        Report empty = Reports.of();
        served.publish(Reports.withHost(empty, false, empty.host()));
        browser.awaitText("#problems", "libvirt is down");
        browser.awaitText("#detail", "libvirt is down, so it is not known");
        served.close();
        browser.awaitText("#problems", "virtdrift does not answer, so this page is as it was");
        assertThat(browser.texts("#tiles strong")).startsWith("Unknown", "Unknown");
    }

    private void open(String path, String heading) {
        browser.open(served.url(path));
        browser.awaitText(HEADING, heading);
    }

    private long paintedPixels() {
        return (Long) browser.script("""
                const canvas = document.querySelector(".chart canvas");
                const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
                return data.filter((value, index) => index % 4 === 3 && value > 0).length;
                """);
    }
}
