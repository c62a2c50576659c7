//! The embedded pictures. `assets/README.md` describes them.

macro_rules! sprites {
    ($($name:ident = $file:literal),* $(,)?) => {
        /// Within one layer, from the bottom to the top.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Sprite { $($name),* }

        impl Sprite {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// A whole SVG document, 64 units square.
            pub fn svg(self) -> &'static str {
                match self { $(Self::$name => include_str!(concat!("../../assets/sprites/", $file, ".svg"))),* }
            }

            /// The one whose file, and so whose picture in a scene, has this name.
            pub fn named(name: &str) -> Option<Self> {
                match name { $($file => Some(Self::$name),)* _ => None }
            }
        }
    };
}

sprites! {
    Floor = "floor", Glow = "glow", Outline = "outline", Disc = "disc", Ring = "ring", Bar = "bar",
    Wall = "wall", Ice = "ice", Lava = "lava", Goal = "goal", Target = "target", OneWay = "one-way",
    Water = "water", Bridge = "bridge", Belt = "belt", Pit = "pit", Plate = "plate", Start = "start",
    Mark = "mark", Portal = "portal", SwitchOff = "switch-off", SwitchOn = "switch-on",
    DoorLocked = "door-locked", DoorClosed = "door-closed", DoorOpen = "door-open", GateClosed = "gate-closed",
    GateOpen = "gate-open", Lock = "lock", Arrow = "arrow", Button = "button", Spikes = "spikes", Flag = "flag",
    Plant = "plant", Desk = "desk", Tree = "tree", Grass = "grass", Factory = "factory", Workbench = "workbench",
    Fire = "fire", Lever = "lever", LeverPulled = "lever-pulled", LampOff = "lamp-off", LampOn = "lamp-on",
    Key = "key", KeyTaken = "key-taken", Coin = "coin", Gem = "gem", Heart = "heart", Star = "star", Apple = "apple",
    Coffee = "coffee", Mail = "mail", Wood = "wood", Iron = "iron", Axe = "axe", Bomb = "bomb", Torch = "torch",
    Ball = "ball", Box = "box", Boulder = "boulder", Crate = "crate", CratePlaced = "crate-placed", Token = "token",
    Guard = "guard", Ghost = "ghost", Robot = "robot", Pointer = "pointer", ThinWall = "thin-wall",
    Agent = "agent", AgentHeading = "agent-heading", AgentDead = "agent-dead",
}

impl Sprite {
    /// For a picture in whites and greys, the colour that it has unless the author gives another.
    pub(super) fn usual_colour(self) -> Option<&'static str> {
        Some(match self {
            Self::Key | Self::Lock | Self::Star => "yellow",
            Self::DoorLocked | Self::DoorClosed | Self::DoorOpen | Self::Box => "orange",
            Self::Guard | Self::Heart | Self::Button => "red",
            Self::Ball => "blue",
            Self::Gem | Self::Robot => "cyan",
            Self::Flag => "green",
            Self::Plate | Self::Ghost => "purple",
            Self::Arrow | Self::Lever => "grey",
            _ => return None,
        })
    }

    /// It lies flat, so a trail runs over it.
    pub(super) fn is_flat(self) -> bool {
        matches!(self, Self::Water | Self::Bridge | Self::Belt | Self::Pit)
    }

    /// Turning it means something.
    pub(super) fn has_direction(self) -> bool {
        matches!(self, Self::OneWay | Self::Belt | Self::Arrow | Self::Pointer | Self::ThinWall)
    }
}
