//! The names of the sounds that a level's rules and props make. Their recipes are in `data/sounds.ron`.

/// Those for a rule's `Sound`, each with the mark that it leaves on the map.
pub const SOUND_EFFECTS: [(&str, &str); 18] = [
    ("bell", "(a bell)"),
    ("chains", "(chains)"),
    ("chime", "(a chime)"),
    ("creak", "(creak)"),
    ("crow", "(caw)"),
    ("drum", "(a drum)"),
    ("footsteps", "(steps)"),
    ("gong", "(a gong)"),
    ("horn", "(a horn)"),
    ("knock", "(knock)"),
    ("laugh", "(laughter)"),
    ("rumble", "(rumble)"),
    ("scream", "(a scream)"),
    ("sigh", "(a sigh)"),
    ("snap", "(snap)"),
    ("splash", "(splash)"),
    ("whisper", "(whispers)"),
    ("wind", "(wind)"),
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
