package io.virtdrift.serve.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.sample.Unit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SentenceTest {
    @Test
    void figuresAreValuesSoThatTheLabelsStayAsTheyMove() {
        assertThat(Sentence.pieces(
                        "packets 9,200/s, usually 0.065/s; CPU use 50%; the likeliest cause is web-1 (db 007)"))
                .containsExactly(
                        new Sentence.Piece("00", "packets ", 9200),
                        new Sentence.Piece("01", "/s, usually ", 0.065),
                        new Sentence.Piece("02", "/s; CPU use ", 50),
                        new Sentence.Piece("03", "%; the likeliest cause is web-1 (db 007)", Sentence.NO_FIGURE));
    }

    @Property(tries = 300, seed = "1")
    void noFigureThatAUnitWritesIsLeftInALabel(
            @ForAll Unit unit, @ForAll @IntRange(min = -900, max = 1100) int hundredthsOfPower) {
        assertThat(Sentence.pieces("it is " + unit.format(Math.pow(10, hundredthsOfPower / 100.0)) + ", usually so"))
                .noneMatch(piece -> piece.words().matches(".*\\d.*"));
    }

    @Test
    void aTenantsNameMakesFewSeriesAndNoNewLine() {
        assertThat(Sentence.pieces("the cause is\n" + " 1".repeat(100)))
                .hasSize(25)
                .noneMatch(piece -> piece.words().contains("\n"));
    }
}
