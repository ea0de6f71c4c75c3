import { tabbed } from "../ui/layout.js";

export const top = tabbed("Data and settings", null, {
  data: "Import and export",
  status: "Status",
  settings: "Settings",
  templates: "Templates",
  spaces: "Spaces",
});
