//! The names of the sounds that a level's rules and props make. Their recipes are in `data/sounds.ron`.

/// Those for a rule's `Sound`, each with the mark that it leaves on the map.
pub const SOUND_EFFECTS: [(&str, &str); 28] = [
    ("bell", "(a bell)"),
    ("chains", "(chains)"),
    ("chime", "(a chime)"),
    ("creak", "(creak)"),
    ("crow", "(caw)"),
    ("drag", "(dragging)"),
    ("drum", "(a drum)"),
    ("footsteps", "(steps)"),
    ("glass", "(crack)"),
    ("gong", "(a gong)"),
    ("horn", "(a horn)"),
    ("humming", "(humming)"),
    ("knock", "(knock)"),
    ("laugh", "(laughter)"),
    ("lullaby", "(a music box)"),
    ("patter", "(small feet)"),
    ("rumble", "(rumble)"),
    ("scream", "(a scream)"),
    ("sigh", "(a sigh)"),
    ("slam", "(slam)"),
    ("snap", "(snap)"),
    ("splash", "(splash)"),
    ("step", "(step)"),
    ("tinkle", "(tinkling)"),
    ("tread", "(thud)"),
    ("whisper", "(whispers)"),
    ("wind", "(wind)"),
    ("wings", "(wings)"),
];

/// Those of a prop that changes.
pub const PROP_SOUNDS: [(&str, &str); 8] = [
    ("brazier_on", "(a flame)"),
    ("brazier_off", "(hiss)"),
    ("lever_on", "(clunk)"),
    ("lever_off", "(clunk)"),
    ("plate_on", "(click)"),
    ("plate_off", "(click)"),
    ("gate_on", "(opens)"),
    ("gate_off", "(shuts)"),
];
