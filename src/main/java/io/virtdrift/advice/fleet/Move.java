package io.virtdrift.advice.fleet;

/** One live migration, and what it does to the two hosts once the moves before it are made. */
public record Move(FleetVm vm, Change from, Change to) {
    public record Change(String host, Outlook before, Outlook after) {}

    /** Makes it, in the plan. */
    static Move make(FleetVm vm, Timeline source, Timeline target) {
        Outlook sourceBefore = source.outlook();
        Outlook targetBefore = target.outlook();
        source.remove(vm);
        target.add(vm);
        return new Move(
                vm,
                new Change(source.host().name(), sourceBefore, source.outlook()),
                new Change(target.host().name(), targetBefore, target.outlook()));
    }
}
