const paths = {
  overview: "M3 12h4l3-8 4 16 3-8h4",
  flows: "M3 9h6v6H3zM15 3h6v6h-6zM15 15h6v6h-6zM9 12h3m3-6h-3v12h3",
  search: "M10.500 4a6.500 6.500 0 100 13 6.500 6.500 0 000-13zM15.500 15.500L20 20",
  jobs: "M9 6h12M9 12h12M9 18h12M4 6h.01M4 12h.01M4 18h.01",
  queues: "M3 8h4v8H3zM10 8h4v8h-4zM17 8l4 4-4 4z",
  cluster: "M4 4h16v6H4zM4 14h16v6H4zM8 7h.01M8 17h.01",
  schedules: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  channels: "M3 8h16m-4-4l4 4-4 4M21 16H5m4-4l-4 4 4 4",
  resources: "M4 18a9 9 0 1116 0M12 14l4-5",
  projections: "M4 5h16v14H4zM4 10h16M10 10v9",
  expectations: "M7 3h10M7 21h10M8 3v4l8 10v4M16 3v4L8 17v4",
  configuration: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  rehearsal: "M9 3h6M10 3v6L4.500 20h15L14 9V3M7.500 15h9",
  explorer: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.500 5l-3 14",
  good: "M12 3a9 9 0 100 18 9 9 0 000-18zM8 12.500l3 3 5-6",
  alert: "M12 4L2.500 20h19zM12 10v4.500M12 17.300h.01",
  pause: "M9 5v14M15 5v14",
  play: "M7 5l12 7-12 7z",
  restart: "M4 12a8 8 0 102.500-5.800L4 8.500M4 4v4.500h4.500",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  archive: "M3 5h18v4H3zM5 9v10h14V9M10 13h4",
  cancel: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11m-4-4l4 4 4-4M5 20h14",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  menu: "M4 6h16M4 12h16M4 18h16",
  empty: "M3 13l3-8h12l3 8v6H3zM3 13h5l1 3h6l1-3h5",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
