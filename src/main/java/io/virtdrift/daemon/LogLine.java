package io.virtdrift.daemon;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import io.virtdrift.support.Text;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** One line per event, whatever a VM is called. */
final class LogLine extends LayoutBase<ILoggingEvent> {
    private final boolean forJournal;

    /** Journald adds the time itself, and reads a syslog priority from the start of each line. */
    LogLine(boolean forJournal) {
        this.forJournal = forJournal;
    }

    @Override
    public String doLayout(ILoggingEvent event) {
        String prefix = forJournal ? "<" + priority(event.getLevel()) + ">" : timeAndLevel(event);
        StringBuilder lines = new StringBuilder(prefix)
                .append(Text.printable(event.getFormattedMessage()))
                .append('\n');
        if (event.getThrowableProxy() != null) {
            ThrowableProxyUtil.asString(event.getThrowableProxy())
                    .lines()
                    .forEach(line -> lines.append(prefix)
                            .append("    ")
                            .append(Text.printable(line.strip()))
                            .append('\n'));
        }
        return lines.toString();
    }

    private static String timeAndLevel(ILoggingEvent event) {
        String time = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
                .format(event.getInstant().atZone(ZoneId.systemDefault()));
        return time + " " + (event.getLevel() + " ").substring(0, 5) + " ";
    }

    private static int priority(Level level) {
        return switch (level.toInt()) {
            case Level.ERROR_INT -> 3;
            case Level.WARN_INT -> 4;
            case Level.INFO_INT -> 6;
            default -> 7;
        };
    }
}
