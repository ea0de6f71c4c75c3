"""The checks on a proposed claim: grounding, vetoes and cues."""
