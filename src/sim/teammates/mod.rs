//! Bots in a party, and on a slow line, through the simulation. Every tick is audited.

mod lag;
