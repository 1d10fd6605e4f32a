"""Pixel art: reading it from text, composing it into a scene, and painting that with SDL."""
