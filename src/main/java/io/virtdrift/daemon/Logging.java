package io.virtdrift.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends the log to stderr. Logback finds this as a service, which starts faster than its XML. */
public final class Logging extends ContextAwareBase implements Configurator {
    public static void setLevel(String level) {
        ((LoggerContext) LoggerFactory.getILoggerFactory())
                .getLogger("io.virtdrift")
                .setLevel(Level.toLevel(level));
    }

    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setLayout(new LogLine(stderrIsJournal()));
        encoder.setCharset(UTF_8);
        ConsoleAppender<ILoggingEvent> stderr = new ConsoleAppender<>();
        stderr.setContext(loggers);
        stderr.setTarget("System.err");
        stderr.setEncoder(encoder);
        stderr.start();
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(stderr);
        // Libraries warn of hardware details that we never use.
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.ERROR);
        loggers.getLogger("io.virtdrift").setLevel(Level.INFO);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    /** A terminal can inherit the variable, so systemd.exec(5) asks for the device and inode to be compared. */
    private static boolean stderrIsJournal() {
        String journal = System.getenv("JOURNAL_STREAM");
        if (journal == null) {
            return false;
        }
        try {
            Map<String, Object> stderr = Files.readAttributes(Path.of("/proc/self/fd/2"), "unix:dev,ino");
            return journal.equals(stderr.get("dev") + ":" + stderr.get("ino"));
        } catch (IOException closed) {
            return false;
        }
    }
}
