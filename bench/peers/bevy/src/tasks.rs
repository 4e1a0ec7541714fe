//! The twins of the tasks in bench/ecs_tasks.cpp. Apiary has no change detection, so writes
//! bypass it here.

use bevy_ecs::prelude::*;

const ROWS: u64 = 100_000;
const SYSTEMS: u64 = 100;
const COUNTING_ROWS: u64 = 32;

pub trait Task {
    fn step(&mut self);
    /// Of the state, whatever the order of the rows.
    fn sum(&mut self) -> u64;
}

pub fn fold(state: u64, value: u64) -> u64 {
    state.wrapping_mul(31).wrapping_add(value)
}

#[derive(Component)]
struct Place([f64; 3]);

#[derive(Component)]
struct Pace([f64; 3]);

#[derive(Component)]
struct Mark(u64);

#[derive(Component)]
struct Counter<const KIND: u64>(u64);

fn mover(number: u64) -> (Place, Pace) {
    (Place([number as f64, 0.0, 0.0]), Pace([1.0, 2.0, 3.0]))
}

fn world_of_movers() -> (World, Vec<Entity>) {
    let mut world = World::new();
    let entities = (0..ROWS).map(|row| world.spawn(mover(row)).id()).collect();
    (world, entities)
}

fn sum_of_movers(world: &mut World) -> u64 {
    let mut movers = world.query::<(&Place, Option<&Mark>)>();
    let each = movers
        .iter(world)
        .map(|(Place([x, y, z]), mark)| (x + y + z) as u64 * mark.map_or(1, |Mark(value)| *value));
    each.fold(0, u64::wrapping_add)
}

pub struct Iterate(World, Schedule);

impl Iterate {
    pub fn new() -> Self {
        let mut schedule = Schedule::default();
        schedule.add_systems(|mut movers: Query<(&mut Place, &Pace)>| {
            movers.iter_mut().for_each(|(mut place, Pace(by))| {
                let Place(at) = place.bypass_change_detection();
                at[0] += by[0];
                at[1] += by[1];
                at[2] += by[2];
            });
        });
        Self(world_of_movers().0, schedule)
    }
}

impl Task for Iterate {
    fn step(&mut self) {
        self.1.run(&mut self.0);
    }

    fn sum(&mut self) -> u64 {
        sum_of_movers(&mut self.0)
    }
}

pub struct Change {
    world: World,
    entities: Vec<Entity>,
    marked: bool,
}

impl Change {
    pub fn new() -> Self {
        let (world, entities) = world_of_movers();
        Self {
            world,
            entities,
            marked: false,
        }
    }
}

impl Task for Change {
    fn step(&mut self) {
        self.marked = !self.marked;
        for (number, &entity) in (0..).zip(&self.entities) {
            if self.marked {
                self.world.entity_mut(entity).insert(Mark(number));
            } else {
                self.world.entity_mut(entity).remove::<Mark>();
            }
        }
    }

    fn sum(&mut self) -> u64 {
        sum_of_movers(&mut self.world)
    }
}

pub struct Command {
    world: World,
    turns: [Schedule; 2],
    steps: usize,
}

impl Command {
    pub fn new() -> Self {
        let mut turns = [Schedule::default(), Schedule::default()];
        turns[0].add_systems(|movers: Query<(Entity, &Place)>, mut commands: Commands| {
            movers.iter().for_each(|(entity, Place(at))| {
                commands.entity(entity).insert(Mark(at[0] as u64));
            });
        });
        turns[1].add_systems(
            |marked: Query<Entity, With<Mark>>, mut commands: Commands| {
                marked.iter().for_each(|entity| {
                    commands.entity(entity).remove::<Mark>();
                });
            },
        );
        Self {
            world: world_of_movers().0,
            turns,
            steps: 0,
        }
    }
}

impl Task for Command {
    fn step(&mut self) {
        self.turns[self.steps % 2].run(&mut self.world);
        self.steps += 1;
    }

    fn sum(&mut self) -> u64 {
        sum_of_movers(&mut self.world)
    }
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Turn(u64);

fn add_counting<const KIND: u64>(schedule: &mut Schedule, number: u64) {
    let count = move |mut counters: Query<&mut Counter<KIND>>| {
        counters.iter_mut().for_each(|mut counter| {
            let Counter(value) = counter.bypass_change_detection();
            *value = fold(*value, number);
        });
    };
    let mut system = count.in_set(Turn(number));
    if let Some(earlier) = number.checked_sub(4) {
        system = system.after(Turn(earlier));
    }
    schedule.add_systems(system);
}

fn sum_of_counters<const KIND: u64>(world: &mut World) -> u64 {
    let mut counters = world.query::<&Counter<KIND>>();
    let each = counters.iter(world).map(|Counter(value)| *value);
    each.fold(0, u64::wrapping_add)
}

pub struct Systems(World, Schedule);

impl Systems {
    pub fn new() -> Self {
        let mut world = world_of_movers().0;
        for row in 0..COUNTING_ROWS {
            match row % 4 {
                0 => world.spawn((Counter::<0>(row), Counter::<1>(row))),
                1 => world.spawn((Counter::<1>(row), Counter::<2>(row))),
                2 => world.spawn((Counter::<2>(row), Counter::<3>(row))),
                _ => world.spawn((Counter::<3>(row), Counter::<0>(row))),
            };
        }
        let mut schedule = Schedule::default();
        for number in (0..SYSTEMS).step_by(4) {
            add_counting::<0>(&mut schedule, number);
            add_counting::<1>(&mut schedule, number + 1);
            add_counting::<2>(&mut schedule, number + 2);
            add_counting::<3>(&mut schedule, number + 3);
        }
        Self(world, schedule)
    }
}

impl Task for Systems {
    fn step(&mut self) {
        self.1.run(&mut self.0);
    }

    fn sum(&mut self) -> u64 {
        let kinds = [
            sum_of_counters::<0>,
            sum_of_counters::<1>,
            sum_of_counters::<2>,
            sum_of_counters::<3>,
        ];
        kinds.iter().fold(0, |all, sum| fold(all, sum(&mut self.0)))
    }
}
