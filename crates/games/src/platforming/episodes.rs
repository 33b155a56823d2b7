//! The parameters and the metrics that the episodes of both platformers have.

use plyground_core::{Description, Effort, Metric, Metrics};

/// A game on levels, with the parameter `level` and those of its one agent.
pub fn describe(name: &str, summary: &str, agents: &str) -> Description {
    Description::new(name, summary)
        .world("level")
        .worlds_from(["level", "difficulty", "length"])
        .members([])
        .param("level", "generated, showcase, a file, a folder of *.txt files, or a pattern", "")
        .agent_params("", agents, "frames")
}

/// Declares the metrics that [`with_effort`] adds.
pub fn describe_effort(description: Description, no_path_label: &str) -> Description {
    description
        .metric(Metric::mean("updates", "search cost", "updates per run").cost())
        .metric(Metric::rate("no_path", no_path_label).reported_by_agent())
        .metric(Metric::mean("leaves", "lines valued", "").cost())
        .metric(
            Metric::mean("budget_hits", "decisions cut short by the budget", "")
                .cost()
                .warns("some searches ran out of `budget`; `depth_reached` says how far they got"),
        )
}

/// Adds the work of the agent's search to the `outcome` of its run.
pub fn with_effort(outcome: Metrics, effort: Effort) -> Metrics {
    outcome
        .with("updates", effort.updates as f64)
        .with("no_path", effort.no_paths > 0)
        .with("leaves", effort.leaves as f64)
        .with("budget_hits", effort.budget_hits as f64)
}
