// Reading and writing one field of the profile.
import { call, isEmpty, Refusal } from "../lib/api.js";
import { appFields } from "./schema.js";

const steps = (spec) => spec.path.split("/").slice(1);

export async function loadProfile() {
  const asked = ["get_profile", "profile_get", "list_app_fields"].map((operation) => call(operation));
  const [profile, { extensions }, { fields }] = await Promise.all(asked);
  const { provenance, overview_provenance, app_provenance } = profile.host;
  const documents = { ...extensions, core: profile.core, overview: profile.profile };
  const origins = { core: provenance, overview: overview_provenance, app: app_provenance };
  return {
    ...profile,
    extensions,
    appFields: appFields(fields, app_provenance),
    valueOf: (spec) => steps(spec).reduce((value, step) => value?.[step], documents[spec.namespace]),
    originOf: (spec) => origins[spec.namespace]?.[spec.path],
  };
}

/** Null keeps the field empty, against clients and inference. */
export const setField = (spec, value) =>
  call("profile_update", {
    namespace: spec.namespace,
    patch: steps(spec).reduceRight((inner, step) => ({ [step]: inner }), value),
  });

/** For what was typed into a form, where nothing, or only spaces, is a slip. */
export async function fillField(spec, value) {
  if (isEmpty(value)) throw new Refusal({ violations: [{ path: spec.name, message: "cannot be empty" }] });
  return setField(spec, value);
}

export const releaseField = ({ namespace, path }) => call("release_field", { namespace, path });
