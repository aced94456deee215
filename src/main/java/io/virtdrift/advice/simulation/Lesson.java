package io.virtdrift.advice.simulation;

import io.virtdrift.advice.Situation;

/**
 * One moment of a run, labelled by experiment.
 *
 * @param costSlope how steeply the run's response time, relative to its total, rose with K/N around this moment
 */
public record Lesson(Situation situation, boolean bursting, double costSlope) {}
