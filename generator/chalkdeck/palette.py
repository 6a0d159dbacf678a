"""The colours that text, formulas and figures share. The page holds each as `var(--cd-NAME)`."""

# Hues follow Okabe and Ito's colour-blind-safe set, with lightness moved so that the first six
# also read as text on their background.
LIGHT = {
    "ink": "#1c2330",
    "paper": "#fdfdfb",
    "muted": "#5d6675",
    "faint": "#d9dde4",
    "C0": "#0b6bb0",
    "C1": "#ba4a00",
    "C2": "#007a5a",
    "C3": "#ab4586",
    "C4": "#906400",
    "C5": "#5b4bc4",
    "C6": "#3598cc",
    "C7": "#757c88",
    "C8": "#8c2d2d",
    "C9": "#66801a",
}
DARK = {
    "ink": "#e9ecf2",
    "paper": "#14181f",
    "muted": "#a3acbb",
    "faint": "#39414e",
    "C0": "#5cb0f2",
    "C1": "#ff9552",
    "C2": "#3fcca0",
    "C3": "#ec93c6",
    "C4": "#e8c547",
    "C5": "#a99cff",
    "C6": "#a5e0fa",
    "C7": "#9aa1ad",
    "C8": "#f07878",
    "C9": "#b2cf5b",
}
