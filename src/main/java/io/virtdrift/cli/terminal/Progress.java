package io.virtdrift.cli.terminal;

import io.virtdrift.support.Text;
import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar with the time left, on stderr. Unless that is a terminal, it shows nothing and costs nothing. */
public final class Progress implements AutoCloseable {
    private static final String ERASE_LINE = "\r\033[K";
    private static final int WIDTH = 72;
    private static final int STEPS = 100;

    private final PrintWriter err;
    private final boolean sharesTerminal = StandardStream.OUT.isTerminal();
    private @Nullable ProgressBar bar;
    private String shown = "";
    private boolean closed;

    private Progress(PrintWriter err) {
        this.err = err;
    }

    public static Progress start(String task, PrintWriter err) {
        Progress progress = new Progress(err);
        if (StandardStream.ERR.isTerminal() && !"dumb".equals(System.getenv("TERM"))) {
            progress.bar = new ProgressBarBuilder()
                    .setTaskName(Text.printable(task))
                    .setInitialMax(STEPS)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .continuousUpdate()
                    .setConsumer(new DelegatingProgressBarConsumer(progress::draw, WIDTH))
                    .build();
        }
        return progress;
    }

    public boolean visible() {
        return bar != null;
    }

    /** From 0 to 1, or NaN if the length of the work is unknown. */
    public void set(double doneRatio) {
        if (bar != null && Double.isNaN(doneRatio)) {
            bar.maxHint(-1).step();
        } else if (bar != null) {
            bar.stepTo((long) (doneRatio * STEPS));
        }
    }

    /** Runs something that prints whole lines to stdout, and keeps the bar below them. */
    synchronized void above(Runnable printing) {
        boolean inTheWay = sharesTerminal && !shown.isEmpty();
        if (inTheWay) {
            err.append(ERASE_LINE).flush();
        }
        printing.run();
        if (inTheWay) {
            draw(shown);
        }
    }

    private synchronized void draw(String line) {
        if (!closed) {
            shown = line;
            err.append(ERASE_LINE).append(line).flush();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            synchronized (this) {
                draw("");
                closed = true;
            }
        }
    }
}
