package io.virtdrift.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A headless Chromium that can reach loopback and nothing else. */
public record Browser(ChromeDriver driver) implements AutoCloseable {
    public static Browser start() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Requires.program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1440,1100");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root with its sandbox.
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Requires.program("chromedriver").toFile())
                .usingPort(Http.freePort())
                .build();
        return new Browser(new ChromeDriver(service, options));
    }

    /** Loads the page afresh, even if only the fragment differs from the present one. */
    public void open(String url) {
        driver.get("about:blank");
        driver.get(url);
    }

    public Object script(String body, Object... arguments) {
        return driver.executeScript(body, arguments);
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of each element that matches. */
    public List<String> texts(String selector) {
        List<?> texts = (List<?>)
                script("return [...document.querySelectorAll(arguments[0])].map(one => one.textContent)", selector);
        return texts.stream().map(String::valueOf).toList();
    }

    /** Waits until an element that matches contains the text. */
    public void awaitText(String selector, String text) {
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(50))
                .untilAsserted(() -> assertThat(texts(selector)).anyMatch(found -> found.contains(text)));
    }

    /** {@code scheme} is "light" or "dark". */
    public void prefer(String scheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    /** As a phone of that size shows it, with a touch screen. */
    public void usePhone(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", true));
    }

    public void useDesktop() {
        driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    /** Drags across the middle of the first chart, by mouse or by touch. */
    public void dragAcrossChart(PointerInput.Kind kind) {
        WebElement chart = find(".u-over");
        script("arguments[0].scrollIntoView({block: 'center'})", chart);
        new Actions(driver)
                .setActivePointer(kind, kind.name())
                .moveToElement(chart, -40, 0)
                .clickAndHold()
                .moveByOffset(40, 0)
                .moveByOffset(40, 0)
                .release()
                .perform();
    }

    /** Whether the first element that matches lies wholly on the screen, with nothing over its middle. */
    public boolean shows(String selector) {
        return (Boolean) script("""
        const one = document.querySelector(arguments[0]), box = one.getBoundingClientRect();
        return box.width > 0 && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth
            && one.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
        """, selector);
    }

    /** Script errors, failed loads and breaches of the content security policy since the last call. */
    public List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
