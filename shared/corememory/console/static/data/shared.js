import { heading, tabs } from "../ui/layout.js";

const TABS = {
  data: "Import and export",
  status: "Status",
  settings: "Settings",
  templates: "Templates",
  spaces: "Spaces",
};

export const top = (current) => [heading("Data and settings"), tabs(TABS, current)];
