const outlines = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M7 5h2.5v14H7zM14.5 5H17v14h-2.5z",
  replay: "M4 4v5h5M4.6 9A8 8 0 1 1 4 13",
  stepBack: "m14.5 6-6 6 6 6",
  stepForward: "m9.5 6 6 6-6 6",
  roundBack: "M6 5v14M19 6v12l-9-6z",
  roundForward: "M18 5v14M5 6v12l9-6z",
  zoomIn: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0zM15.5 15.5 20 20M8 10.5h5M10.5 8v5",
  zoomOut: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0zM15.5 15.5 20 20M8 10.5h5",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  link: "M9 15l6-6M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  check: "m5 12.5 4.5 4.5L19 7",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9.5l5-5 5 5M5 20h14",
  file: "M6 3h8l4 4v14H6zM13 3v5h5",
  theme: "M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0zM12 4v16M12 8h6.5M12 12h8M12 16h6.5",
  warning: "M12 4 21 20H3zM12 10v4.5M12 17v.2",
  target: "M19 12a7 7 0 1 1-14 0 7 7 0 0 1 14 0zM12 2v6M12 16v6M2 12h6M16 12h6",
  mail: "M3.5 6h17v12.5h-17zM3.5 6.5l8.5 7 8.5-7",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  pencil: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM14 7l3 3",
  trash: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  history: "M20 12a8 8 0 1 1-16 0 8 8 0 0 1 16 0zM12 7.5V12l3 2",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4v2a3 3 0 0 0 3 3M17 6h3v2a3 3 0 0 1-3 3M12 15v5M8 20h8",
};

export type IconName = keyof typeof outlines;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={outlines[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  class?: string;
  onClick(): void;
}

export function IconButton({ icon, label, shortcut, class: extra = "", onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class={`icon-button ${extra}`}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
