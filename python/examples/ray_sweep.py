"""A sweep over scenes, learners and seeds on Ray. Results pickle, so they come back whole.

    pip install ray
    python python/examples/ray_sweep.py

It joins the cluster that RAY_ADDRESS names, whose workers need automaze too. Otherwise Ray starts one on this machine.
"""

from statistics import median

import ray

import automaze

SCENES, LEARNERS, SEEDS = ["key-and-door", "chimes", "ice-cave"], ["lazy-iid", "kv"], range(1, 11)

ray.init(include_dashboard=False)
learn = ray.remote(automaze.learn)
sweep = {
    (scene, learner): [learn.remote(scene, learner=learner, seed=seed, progress=False) for seed in SEEDS]
    for scene in SCENES
    for learner in LEARNERS
}
for (scene, learner), pending in sweep.items():
    results: list[automaze.Result] = ray.get(pending)
    truth = automaze.load(scene)
    exact = sum(result.automaton == truth for result in results)
    actions = median(result.curve[-1].actions for result in results)
    print(f"{scene:14}{learner:10}{exact} of {len(results)} exact, a median of {actions:,.0f} actions")
